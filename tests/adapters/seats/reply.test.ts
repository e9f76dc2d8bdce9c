import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../../base/limits.js";
import { Reply } from "../../../sidecar/adapters/seats/reply.js";

function read(chunks: string[]) {
  const streamed = { answer: "", reasoning: "" };
  const reply = new Reply((step) => {
    if (step.type !== "notice") streamed[step.type] += step.delta;
  });
  for (const chunk of chunks) reply.answer(chunk);
  return { ...reply.finish(), streamed };
}

test.each([
  ["\n<think>a < b </thin</think>\n\nYes.", "a < b </thin", "Yes."],
  ["<think>One.</think> <think>Two.</think>Yes.", "One.Two.", "Yes."],
  ["Models write <think>so</think> first.", "", "Models write <think>so</think> first."],
  ["<thin", "", "<thin"],
  ["<table>", "", "<table>"],
])("%j is parted the same way wherever it is cut", (whole, reasoning, text) => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(whole.length)), (cuts) => {
      const edges = [0, ...cuts.sort((first, second) => first - second), whole.length];
      const result = read(edges.slice(1).map((edge, index) => whole.slice(edges[index], edge)));
      expect([result.reasoning ?? "", result.text]).toEqual([reasoning, text]);
      expect(result.streamed).toEqual({ reasoning, answer: text });
    }),
    { seed: 1 },
  );
});

test("a closing tag alone ends reasoning, unless it is shown as code", () => {
  expect(read(["Let me see.\n</think>\n\nYes."])).toMatchObject({ reasoning: "Let me see.", text: "Yes." });
  const shown = "Strip this:\n```\n</think>\n```";
  expect(read([shown]).text).toBe(shown);
});

test("the limit is counted in bytes, and a reply may just reach it", () => {
  const full = "é".repeat(LIMITS.replyBytes / 2);
  expect(read([full]).text).toHaveLength(full.length);
  expect(() => read([full, "."])).toThrow("2 MB");
});
