import type { RoundView, SeatView } from "../present/view.js";
import type { NextStep } from "./next-steps.js";

const MOST_SEATS = 2;

/** A name such as "qwen3:8b" would not be read back as part of a command. */
const called = ({ key, name }: SeatView): string => (/^[\p{L}\d][\p{L}\d .-]*$/u.test(name) ? name : key);

/** What can be done about one seat: let it catch up, or stop waiting for it where it holds the others up. */
export function seatSteps({ seats }: RoundView): NextStep[] {
  const failed = seats.filter(({ can }) => can.includes("retry"));
  const awaited = seats.filter(({ can }) => can.includes("go_without"));
  const holdUp = awaited.length <= MOST_SEATS && seats.some(({ state }) => state === "done") ? awaited : [];
  return [
    ...failed
      .slice(0, MOST_SEATS)
      .map((seat) => ({ say: `retry ${called(seat)}`, does: "to let the missing seat catch up" })),
    ...holdUp.map((seat) => ({ say: `go on without ${called(seat)}`, does: "to stop waiting for it" })),
  ];
}
