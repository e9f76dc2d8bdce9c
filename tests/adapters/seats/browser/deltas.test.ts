import { expect, test } from "vitest";
import { Deltas } from "../../../../sidecar/adapters/seats/browser/deltas.js";

function streamed(...readings: string[]) {
  const deltas = new Deltas();
  return readings.map((reading) => deltas.next(reading)).join("") + deltas.upTo(readings.at(-1)!);
}

test("a provisional closing fence is not passed on", () => {
  expect(streamed("```\na\n```", "```\nab\n```", "```\nabc\n```\n\nDone.")).toBe("```\nabc\n```\n\nDone.");
});

test("an answer that replaces its preamble starts a new paragraph", () => {
  expect(streamed("Let me", "Let me look.", "", "It is", "It is Paris.")).toBe("Let me\n\nIt is Paris.");
});

test("no piece ends inside an emoji", () => {
  const deltas = new Deltas();
  deltas.next("Yes 😀");
  expect(deltas.next("Yes 😁")).toBe("Yes ");
});
