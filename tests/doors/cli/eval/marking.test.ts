import { expect, it } from "vitest";
import { judge } from "../../../../sidecar/doors/cli/eval/open/marking.js";
import { parseQuestions } from "../../../../sidecar/doors/cli/eval/questions.js";
import { readFinal } from "../../../../sidecar/protocol/final-answer.js";

const QUESTION = "Hens lay 16 eggs a day. Mia eats 3, bakes with 4 and sells the rest at $2. What does she earn?";

it.each([
  ["**Answer: $18**\n\nShe sells 16 - 3 - 4 = 9 eggs.", 18],
  ["She sells 9.\n\n### Final Answer\n\n$18 a day", 18],
  ["Answer: 20\nNo, wait.\n**Final answer:** 18", 18],
  ["Answer: $18 (9 eggs at $2)", 18],
  ["Answer: 9 × 2 = 18", 18],
  ["So it is\n\\[ \\boxed{\\$1{,}250.50} \\]", 1250.5],
  ["Mia earns **$18** a day.\n\n1. 16 - 7 = 9 eggs are left.\n2. Each brings $2.", 18],
  ["Hens lay 16 eggs. That leaves 9.\nTherefore, she earns $18 from the 16 eggs.", 18],
  ["She earns $18 a day. She has 9 eggs left, and 9 × 2 = 18. I hope that helps!", 18],
  ["The answer is 18, not 20.", 18],
  ["She has 9 left.\n\nSo she earns at least $18 a day. Answer: 18", 18],
  ["She has 9 left, at $2. Therefore, she earns $18. This assumes that every egg sells.", 18],
  ["Answer: Mia has 9 eggs left each day after she has eaten and baked. So she earns $18.", 18],
  ["Answer: The hens lay 16 eggs a day, and Mia sells what is left of them.\n\nSo she earns $18.", 18],
  ["Answer: -3/4", -0.75],
  ["Answer: $1.5 million", 1_500_000],
  ["Answer: 70 000", 70_000],
  ["Answer: 2.375", 2.375],
  ["Answer: three eggs", 3],
  ["Answer: 18 or 20", undefined],
  ["Answer: 16-18", undefined],
  ["Answer: 18\n\nOn another reading:\nAnswer: 26", undefined],
  ["She has 9 eggs left. A week would bring $126.", undefined],
  ["She sells 16 - 7 = 9 eggs.\nShe earns 9 * 2 = $18.", 18],
  ["She sells 16 - 7 = 9 eggs.\nEach of 3 friends gets 9 / 3 = 3.", 3],
  ["She earns 9 * 2 = $18.\nCheck: 18 / 2 = 9.", undefined],
  ["It is not 18.", undefined],
  ["> Answer: 18\n\nI cannot tell.", undefined],
])("reads %j as %s", (reply, final) => {
  expect(readFinal(reply, "number", QUESTION)).toBe(final);
});

it.each([
  ["Answer: **The Hague**.", "hague", "right"],
  ["It is **Canberra**, by a compromise. Sydney is larger.", "canberra", "right"],
  ["Answer: No", "false", "right"],
  ["Answer: Yes", "false", "wrong"],
  ["Answer: April 23, 2020", "4/23/2020", "right"],
  ["Answer: 2020-04-23", "23 april 2020", "right"],
  ["Answer: 24 April 2020", "2020-04-23", "wrong"],
  ["Answer: 4 May 2020", "4/5/2020", "unreadable"],
  ["Answer: Sydney", "canberra", "wrong"],
  ["Answer: not Canberra", "canberra", "unreadable"],
  ["Some would say Sydney and some Canberra.", "canberra", "unreadable"],
])("marks %j against %s as %s", (reply, known, mark) => {
  expect(judge(readFinal(reply, "words", ""), known)).toBe(mark);
});

it("does not decide whether a point groups thousands", () => {
  expect(judge(readFinal("Answer: 2.400 €", "number", ""), 2400)).toBe("unreadable");
});

it("reads worked answers, and sheets as spreadsheets save them", () => {
  const worked = JSON.stringify({ question: "How many?", answer: "2 * 600 = <<2*600=1200>>1200\n#### 1,200" });
  expect(parseQuestions("f.jsonl", worked)).toMatchObject([{ options: [], answer: 1200 }]);
  const sheet = 'My quiz\n\nNo;Answer; Question\n1;2,5;"Half; of\n5?"\n;;\n2;Paris;Where?';
  expect(parseQuestions("f.csv", sheet)).toMatchObject([
    { text: "Half; of\n5?", answer: 2.5, place: "row 4" },
    { text: "Where?", answer: "paris", place: "row 6" },
  ]);
});

it.each([
  ["question,answer\nHow many?,1,200", /row 2: It has more cells/],
  ["question,answer\nHow many?,", /row 2: answer: is empty/],
  ['question,answer\n"How many?,3', /not valid CSV/],
  ["How many?,3", /has no header/],
  [`question,answer\nWhy?,${"because ".repeat(20)}`, /cannot be compared/],
])("refuses the sheet %j", (sheet, message) => {
  expect(() => parseQuestions("f.csv", sheet)).toThrow(message);
});
