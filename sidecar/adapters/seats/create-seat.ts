import type { Seat, SeatEnvironment } from "../../clerk/ports/seat.js";
import type { SeatSettings } from "../../config/seats.js";

/**
 * Each kind of seat is the file of that name in `kinds/`, which exports a `createSeat` like this one and is loaded
 * only when it is used. It contacts nobody. A missing key or program is a problem for `inspect` and a failed call,
 * never a throw.
 */
export async function createSeat(settings: SeatSettings, environment: SeatEnvironment): Promise<Seat> {
  const file = `./kinds/${settings.kind}.js`;
  const kind: { createSeat(settings: SeatSettings, environment: SeatEnvironment): Seat } = await import(file);
  return kind.createSeat(settings, environment);
}
