import { describe, expect, it } from "vitest";
import { pairedInterval, shareInterval } from "../../../../sidecar/doors/cli/eval/intervals.js";
import { parseQuestions } from "../../../../sidecar/doors/cli/eval/questions.js";
import { sampleOf } from "../../../../sidecar/doors/cli/eval/sample.js";

const line = (fields: object) => JSON.stringify({ question: "Which?", options: ["7", "b", "Rome"], ...fields });

describe("questions", () => {
  it("reads BIG-Bench Hard's lettered and dashed options", () => {
    const examples = [
      { input: "One.\nTwo?\nOptions:\n(A) left\n(B) right", target: "(B)" },
      { input: "Is it?\nOptions:\n- Yes\n- No", target: "Yes" },
    ];
    expect(parseQuestions("f", JSON.stringify({ canary: "", examples }, null, 2))).toMatchObject([
      { text: "One.\nTwo?", options: ["left", "right"], answer: 2 },
      { text: "Is it?", options: ["Yes", "No"], answer: 1, place: "question 2" },
    ]);
  });

  it("takes an answer by its words before its letter", () => {
    const text = [7, "rome", "(A)", "C"].map((Answer) => line({ Answer }));
    const lettered = line({ options: ["B", "A"], answer: "A" });
    const read = parseQuestions("f", [...text, "", lettered].join("\n"));
    expect(read.map(({ answer }) => answer)).toEqual([1, 3, 1, 3, 2]);
  });

  it.each([
    [line({ answer: 1 }), /line 2: The answer "1" names no one option/],
    [line({ answer: "D" }), /names no one option/],
    [line({}), /line 2: answer: is missing/],
    [line({ options: ["x"], answer: "x" }), /line 2: options/],
    [line({ options: ["x", "x"], answer: "x" }), /"x" is there twice/],
    ['{"question": "Which?", "choices": ["x", "y"], "answer": "B"}', /No seat would see its "choices"/],
    ['{"question": ', /line 2: It is not valid JSON/],
  ])("refuses %s", (bad, message) => {
    expect(() => parseQuestions("f", `${line({ answer: 7 })}\n${bad}`)).toThrow(message);
  });

  it("does not blame the first line of a list for a comma further on", () => {
    expect(() => parseQuestions("f", `[\n${line({ answer: 7 })},\n]`)).toThrow(/^f is not valid JSON.*last entry/);
  });
});

describe("the sample", () => {
  const fileOf = (file: string, length: number) =>
    Array.from({ length }, (_, at) => ({ file, place: `${at}`, text: file + at, options: ["x", "y"], answer: 1 }));
  const files = [fileOf("a", 40), fileOf("b", 20), fileOf("c", 20)];

  it("is even at every prefix, shuffled, and the same however the files are ordered", () => {
    const { questions } = sampleOf(files);
    for (let limit = 1; limit <= 60; limit += 7) {
      const prefix = sampleOf(files, limit).questions;
      const counts = ["a", "b", "c"].map((name) => prefix.filter(({ file }) => file === name).length);
      expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(1);
      expect(prefix).toEqual(questions.slice(0, limit));
    }
    expect(questions.filter(({ file }) => file === "a")).not.toEqual(files[0]);
    expect(sampleOf(files.map((file) => file.toReversed()).toReversed()).questions).toEqual(questions);
  });

  it("counts a repeat once, and a question with two answers not at all", () => {
    const [one, two] = fileOf("a", 2);
    const sample = sampleOf([[one!, one!, two!, { ...two!, answer: 2 }]]);
    expect(sample).toMatchObject({ questions: [one], repeated: [one], disputed: [two, { answer: 2 }] });
  });
});

describe("intervals", () => {
  it("solves Wilson's equation at both ends", () => {
    for (const end of shareInterval(15, 148))
      expect(Math.abs(15 / 148 - end) / Math.sqrt((end * (1 - end)) / 148)).toBeCloseTo(1.96, 3);
    expect(shareInterval(0, 20)).toEqual([0, expect.closeTo(0.1611, 4)]);
  });

  it.each([5, 10, 30, 100])("claims a gain that is not there in under 3 of 100 runs of %i questions", (trials) => {
    for (const each of [0.05, 0.15, 0.3]) {
      const choose = (n: number, k: number): number => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
      let claimed = 0;
      for (let won = 0; won <= trials; won++) {
        for (let lost = 0; won + lost <= trials; lost++) {
          const ways = choose(trials, won) * choose(trials - won, lost);
          const chance = ways * each ** (won + lost) * (1 - 2 * each) ** (trials - won - lost);
          if (pairedInterval(won, lost, trials)[0] > 0) claimed += chance;
        }
      }
      expect(claimed).toBeLessThan(0.03);
    }
  });
});
