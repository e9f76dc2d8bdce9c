import { createSeat } from "../../sidecar/adapters/seats/create-seat.js";
import type { Progress, SeatEnvironment, SeatRequest } from "../../sidecar/clerk/ports/seat.js";
import { seatSettings } from "../../sidecar/config/seats.js";

/** A seat made as the config would make it, with an environment that holds only what the test gives. */
export async function seatFrom(settings: object, environment: Partial<SeatEnvironment> = {}) {
  const whole = { key: "seat", home: "", env: {}, trustedHosts: [], plainFilesAllowed: true, ...environment };
  const seat = await createSeat(seatSettings.parse(settings), whole);
  const progress: Progress[] = [];
  const ask = (content = "A question?", extra: Partial<SeatRequest> & { signal?: AbortSignal } = {}) => {
    const { signal = new AbortController().signal, ...rest } = extra;
    const report = (step: Progress) => void progress.push(step);
    const deadline = performance.now() + seat.traits.timeoutSeconds * 1000;
    return seat.call({ messages: [{ role: "user", content }], ...rest }, { signal, deadline, report });
  };
  return { traits: seat.traits, inspect: () => seat.inspect(AbortSignal.timeout(30_000)), ask, progress };
}

/** One red pixel. */
export const PICTURE = {
  media_type: "image/png",
  data: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC",
};

export const WITH_PICTURE: SeatRequest = { messages: [{ role: "user", content: "What colour?", images: [PICTURE] }] };
