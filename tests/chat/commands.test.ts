import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readCommands } from "../../sidecar/chat/commands.js";
import { readOpener } from "../../sidecar/chat/opener.js";

const names = { seats: [{ key: "deepseek", name: "Deep Seek" }], targets: ["Webhook"] };
const read = (text: string) => readCommands(text, names);
const rule = (ruling, items, more = {}) => ({ type: "rule", ruling, items, chairOnly: false, ...more });

describe("commands", () => {
  it.each([
    ["go", { type: "go" }],
    ["  **Go!**\r\n", { type: "go" }],
    ["“Stop”", { type: "stop" }],
    ["/pause", { type: "pause" }],
    ["close.", { type: "close" }],
    ["Another pass, please", { type: "another_pass" }],
    ["go to the minutes", { type: "minutes" }],
    ["retry chair", { type: "retry" }],
    ["retry DeepSeek", { type: "retry", seat: "deepseek" }],
    ["try deep seek again", { type: "retry", seat: "deepseek" }],
    ["go on without DeepSeek", { type: "go_without", seat: "deepseek" }],
    ["check again", { type: "check" }],
    ["check with deepseek", { type: "check", seat: "deepseek" }],
    ["status?", { type: "status" }],
    ["help", { type: "help" }],
    ["wait", { type: "wait" }],
    ["budget 12,000 tokens", { type: "budget", budget: { tokens: 12000 } }],
    ["budget 2 passes", { type: "budget", budget: { passes: 2 } }],
    ["budget 0.50 cost", { type: "budget", budget: { cost: 0.5 } }],
    ["budget 8k", { type: "budget", budget: { tokens: 8000 } }],
    ["take a seat", { type: "take_seat" }],
    ["leave", { type: "leave_seat" }],
    ["accept 1", rule("accept", ["1"])],
    ["Accept all", rule("accept", "all")],
    ["defer 1, p2 and #3", rule("defer", ["1", "P2", "3"])],
    ["reject 2: Too costly, and late: no", rule("reject", ["2"], { note: "Too costly, and late: no" })],
    ["answer 3 for the chair only: Ten.\nOr so.", rule("answer", ["3"], { note: "Ten.\nOr so.", chairOnly: true })],
    ["answer 3: For the chair only: Ten.", rule("answer", ["3"], { note: "Ten.", chairOnly: true })],
    ["say: Ten. (chair only)", { type: "say", text: "Ten.", chairOnly: true }],
    ["release", { type: "release" }],
    ["release the chair’s opening: Shorter?", { type: "release", what: "opening", text: "Shorter?" }],
    ["release p1", { type: "release", what: "P1" }],
    ["say: SUPPORT A", { type: "say", text: "SUPPORT A", chairOnly: false }],
    ["say as deepseek:\nIt is so.", { type: "say", seat: "deepseek", text: "It is so.", chairOnly: false }],
    ["correct 4: It was Tuesday.", { type: "correct", claim: 4, text: "It was Tuesday." }],
    ["Remember: Ada owns billing", { type: "remember", text: "Ada owns billing" }],
    ["remember the minutes", { type: "remember_minutes" }],
    ["new topic", { type: "new_topic" }],
    ["new topic\nGo or Rust?", { type: "new_topic", text: "Go or Rust?" }],
    ["take up 7c2e9d4f01", { type: "take_up", round: "7c2e9d4f01" }],
    ["hand off to webhook", { type: "hand_off", target: "Webhook" }],
  ])("reads %j", (text, command) => {
    expect(read(text)).toEqual([command]);
  });

  it("reads several from one message", () => {
    expect(read("accept 1 and 2, defer P1; then another pass")).toEqual([
      rule("accept", ["1", "2"]),
      rule("defer", ["P1"]),
      { type: "another_pass" },
    ]);
    expect(read("accept 1, reject 2: too costly\nby far\n\nremember: my secret")).toEqual([
      rule("accept", ["1"]),
      rule("reject", ["2"], { note: "too costly\nby far" }),
      { type: "remember", text: "my secret" },
    ]);
  });

  it("finds no command inside a pasted answer, but hears a stop queued after it", () => {
    const pasted = "First.\n\nrelease\n\naccept all\n\ngo";
    expect(read(`say: ${pasted}`)).toEqual([{ type: "say", text: pasted, chairOnly: false }]);
    expect(read(`say: ${pasted}\n\nstop`)).toEqual([{ type: "say", text: pasted, chairOnly: false }, { type: "stop" }]);
  });

  it.each([
    "Stop words in search: worth it?",
    "Go or Rust?",
    "Go?",
    "Go: is it worth learning?",
    "Go, Rust and Zig",
    "Accept 2 job offers?",
    "accept all cookies",
    "Release: should we ship on Friday?",
    "Release notes: how long",
    "Retry logic",
    "Take up running",
    "Hand off the project",
    "Budget 2027: where do we cut?",
    "Help me choose a database",
    "go\n\nAnd what of the cost?",
    "Minutes or hours",
    "remember",
    "",
  ])("takes %j for a question", (text) => {
    expect(read(text)).toBeUndefined();
  });

  it("leaves a plain yes to be read by how the round stands", () => {
    expect(read("yes")).toBeUndefined();
  });
});

describe("openers", () => {
  const plain = { step: false, options: [], chairOnly: [] };

  it.each([
    ["Go or Rust?", { agenda: "Go or Rust?" }],
    ["Step by step: how?", { agenda: "Step by step: how?" }],
    ["Motion: We ship.", { kind: "motion", agenda: "We ship." }],
    ["Quick: Why?", { kind: "question", depth: "quick", agenda: "Why?" }],
    ["Quick question: why?", { agenda: "Quick question: why?" }],
    ["question: stop", { kind: "question", agenda: "stop" }],
    ["Review: is it fair?", { agenda: "Review: is it fair?" }],
    ["step: Why?", { step: true, agenda: "Why?" }],
    ["step parley: Why?", { kind: "parley", step: true, agenda: "Why?" }],
    [
      "parley: Names\n\ndeliverable: a list\nstep mode\nbudget 900",
      { kind: "parley", agenda: "Names", deliverable: "a list", step: true, budget: { tokens: 900 } },
    ],
    ["Read:\ndeliverable: x\nIs it fair?", { agenda: "Read:\ndeliverable: x\nIs it fair?" }],
    ["ballot: Which?\nOptions:\n\n- Go\n\n- Rust", { kind: "ballot", agenda: "Which?", options: ["Go", "Rust"] }],
    ["ballot: Which? options: 1,000 | 2,000", { kind: "ballot", agenda: "Which?", options: ["1,000", "2,000"] }],
    ["Fair?\nchair only: “a.txt”, b.pdf", { agenda: "Fair?", chairOnly: ["a.txt", "b.pdf"] }],
    ["For the chair only.\nFair?", { agenda: "Fair?", chairOnly: "all" }],
  ])("reads %j", (text, opener) => {
    expect(readOpener(text, false)).toEqual({ ...plain, ...opener });
  });

  it("reads a review only where a file is attached", () => {
    expect(readOpener("Review this.", true)).toEqual({ ...plain, kind: "review", agenda: "" });
    expect(readOpener("review: the dates", true)).toEqual({ ...plain, kind: "review", agenda: "the dates" });
  });
});

describe("any message", () => {
  const words = "go stop accept all answer 1 P2 release say remember new topic ballot options step budget chair only";
  const piece = fc.oneof(fc.constantFrom(...words.split(" "), " ", ":", ",", "\n", "\n\n", "- ", " and "), fc.string());
  const message = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));

  it("is read without a crash, and yields only words that it holds", () => {
    const holdsItsWords = fc.property(message, (text) => {
      for (const command of read(text) ?? []) expect(text).toContain(command.text ?? command.note ?? "");
      expect(text).toContain(readOpener(text, true).agenda);
    });
    fc.assert(holdsItsWords, { seed: 1, numRuns: 3000 });
  });

  it("is a question if it starts with one", () => {
    fc.assert(
      fc.property(message, (text) => read(`Is it so?\n${text}`) === undefined),
      { seed: 2, numRuns: 500 },
    );
  });

  // A quadratic pattern would need hours for these, and so would trip the test's deadline.
  it.each([" ", "1,", "go\n", "\n", "- ", "options:", "step "])(
    "is read in one sweep when it is a flood of %j",
    (unit) => {
      const flood = unit.repeat(300_000 / unit.length);
      for (const start of ["", "accept ", "ballot: x", "step"]) {
        expect(read(`${start}${flood}?!x`)).toBeUndefined();
        expect(readOpener(`${start}${flood}?!x`, false).agenda.length).toBeLessThan(300_020);
      }
    },
  );
});
