import fc from "fast-check";
import { expect, test } from "vitest";
import { ReasoningSplitter, splitReasoning } from "../../base/reasoning.js";

const LED = [
  ["<thinking>Hm.</thinking>Yes.", "Hm.", "Yes."],
  ["[THINK]Hm.[/THINK]\nYes.", "Hm.", "Yes."],
  ["<Thought>İ SUPPORT A? No.</Thought>\nYes.", "İ SUPPORT A? No.", "Yes."],
  ["<|channel>thought\nHm.\n<channel|>Yes.", "Hm.", "Yes."],
  ["◁think▷Hm.◁/think▷Yes.", "Hm.", "Yes."],
  ["<think>C has `</think>` in it.</think>Yes.", "C has `</think>` in it.", "Yes."],
  ['<think>C says "</think> No".\n> </think>\n</think>Yes.', 'C says "</think> No".\n> </think>', "Yes."],
  ["<think>\n```\n</think>\nNo.\n```\n</think>Yes.", "```\n</think>\nNo.\n```", "Yes."],
  ["<think>\n```\nleft open\n</think>\nYes.", "```\nleft open", "Yes."],
  ["<think>\n```\n</think>\nNo.\n```\ncut sh", "```\n</think>\nNo.\n```\ncut sh", ""],
  ["<think>Hm.</think>Write\n</think>\nlast.", "Hm.", "Write\n</think>\nlast."],
  ["[Think twice](https://example.com)", "", "[Think twice](https://example.com)"],
];

test.each(LED)("%j is parted the same way whole and however it is cut", (reply, reasoning, answer) => {
  expect(splitReasoning(reply)).toEqual({ reasoning, answer });
  const property = fc.property(fc.integer({ min: 1, max: 12 }), (size) => {
    const parts = { reasoning: "", answer: "" };
    const splitter = new ReasoningSplitter((type, text) => {
      parts[type] += text;
    });
    for (let at = 0; at < reply.length; at += size) splitter.push(reply.slice(at, at + size));
    splitter.end();
    expect([parts.reasoning.trim(), parts.answer]).toEqual([reasoning, answer]);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each(["Let me see.\n</think>\n\nYes.", "Let me see.</think>Yes.", "Let me see.[/THINK]\nYes."])(
  "the opening mark may be missing from %j",
  (reply) => expect(splitReasoning(reply)).toEqual({ reasoning: "Let me see.", answer: "Yes." }),
);

test.each([
  "Strip this:\n```\n</think>\n```\nDone.",
  "Strip this:\n~~~\n</think>\n~~~\nDone.",
  "Strip this:\n\n    </think>\n    more",
  "It wrote:\n> Hm.</think>\n> Yes.",
  'It wrote "Hm.\n</think>\nYes." and stopped.',
  "It ends with </think>\nand then answers.",
  "It writes\n<think>\nHm.\n</think>\nfirst.",
  '{"reason":"It wrote Hm.</think>Yes."}',
])("%j only shows a mark, and stays whole", (reply) => {
  expect(splitReasoning(reply)).toEqual({ reasoning: "", answer: reply });
});
