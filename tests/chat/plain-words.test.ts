import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { shippedPath } from "../../base/paths.js";
import { readCommands } from "../../sidecar/chat/commands.js";
import { courtesyOf } from "../../sidecar/chat/phrases.js";
import { protocolCommands } from "../../sidecar/chat/protocol-commands.js";
import { readPlainWords } from "../../sidecar/chat/reading.js";
import { isMarkedPrivate } from "../../sidecar/clerk/private-mark.js";

const fixture = (name: string) => parse(readFileSync(shippedPath("tests", "fixtures", name), "utf8"));
const { pauses } = fixture("pause-replies.yaml");

/** As much of a paused round as the reading looks at. */
function pausedAt(name: string) {
  const items = pauses[name].map(({ seat, amendment, question }, at: number) => ({
    id: String(at + 1),
    seat,
    kind: amendment ? "AMENDMENT" : "REQUEST FOR CLARIFICATION",
    text: amendment ?? question,
  }));
  const round = { procedure: "round", status: "paused", report: {}, commands: ["minutes", "pass"] };
  return { ...round, items, seats: [], files: [], turns: [], acts: [] };
}

/** "right" at once, "asks", or what was wrongly done. */
function judge({ at, says, means }): string {
  const view = pausedAt(at);
  const typed = readCommands(says);
  const { commands = [], ask } = typed ? { commands: typed, ask: undefined } : readPlainWords({ text: says }, { view });
  if (ask) return means[0] === "nothing" ? "right" : "asks";
  const acts = commands
    .flatMap((command) => protocolCommands(command, view))
    .map(({ type, ruling, item, note, chair_only }) => {
      if (type !== "rule") return { head: type === "pass" ? "another pass" : type, note: "" };
      return { head: `${ruling} ${item}${chair_only ? " privately" : ""}`, note: note ?? "" };
    });
  const isMeant = (meant: string, index: number) => {
    const [head, words = ""] = meant.split(": ");
    return acts[index]?.head === head && acts[index].note.includes(words);
  };
  return acts.length === means.length && means.every(isMeant) ? "right" : `${says} → ${JSON.stringify(acts)}`;
}

describe("replies to a pause, as people type them", () => {
  const sets = ["pause-replies.yaml", "more-pause-replies.yaml"];

  it.each(sets)("in %s do the right thing at once in 36 of 40, ask in the rest, and never do a wrong thing", (name) => {
    const results = fixture(name).replies.map(judge);
    expect(results).toHaveLength(40);
    expect(results.filter((result) => result !== "right" && result !== "asks")).toEqual([]);
    expect(results.filter((result) => result === "right").length).toBeGreaterThanOrEqual(36);
  });

  it("do no wrong thing where they hedge, negate or wander", () => {
    const { replies: hard } = fixture("hard-pause-replies.yaml");
    expect(hard.map(judge).filter((result) => result !== "right" && result !== "asks")).toEqual([]);
  });

  it("never call a seat unless they ask for it, and are private whenever they say so", () => {
    const pieces = [
      "yes",
      "no",
      "1.",
      "2.",
      "the first",
      "the rest",
      "skip",
      "500 users",
      "but",
      "and",
      ",",
      "\n",
      "ok",
    ];
    const reply = fc.array(fc.constantFrom(...pieces), { maxLength: 7 }).map((words) => words.join(" "));
    const property = fc.property(reply, fc.constantFrom(...Object.keys(pauses)), (words, at) => {
      const { commands = [] } = readPlainWords({ text: `${words}. Keep this private.` }, { view: pausedAt(at) });
      expect(commands.filter(({ note, chairOnly }) => note && !chairOnly)).toEqual([]);
      const plain = readPlainWords({ text: words }, { view: pausedAt(at) }).commands ?? [];
      expect(plain.filter(({ type }) => type !== "rule")).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("courtesies", () => {
  it.each([
    ["thanks", ["Thanks!", "ok thanks", "Perfect, thank you so much 🙏", "thanks, that was really helpful", "Danke!"]],
    ["greeting", ["hi", "Hello there!", "good morning everyone", "hey, how are you?"]],
    ["yes", ["Yes", "ok, go", "yes please", "sure, go for it", "send it", "👍🏽", "Sounds good."]],
    ["no", ["no", "No thanks", "never mind", "not now", "no, don't send it", "ok no"]],
    ["aside", ["great", "Got it.", "hmm", "bye"]],
    [undefined, ["yes, but why?", "Hi, which disk should I buy", "Thanks. And for six bays?", "Is it good?", "No SQL"]],
  ])("reads as %s", (kind, messages) => {
    expect(messages.filter((message) => courtesyOf(message) !== kind)).toEqual([]);
  });
});

describe("a mark of privacy", () => {
  it("is found however it is put", () => {
    const marked = [
      "For the chair only: 500 users",
      "My salary is 91,000. Keep this private.",
      "500 users (private)",
      "Private: we have 500",
      "500, but please don’t tell the others",
      "Just between us, it is 500",
      "500 users - only for the chair",
      "This is confidential: we are selling.",
      "It is 500. Can you keep that to yourself?",
      "Off the record, 500",
      "Vertraulich: 500",
    ];
    expect(marked.filter((words) => !isMarkedPrivate(words))).toEqual([]);
  });

  it("is not found in a question about privacy", () => {
    const plain = [
      "How do I keep it private?",
      "Is a private cloud cheaper?",
      "Should the repository be public or private?",
      "Private schools: worth the fee?",
      "We keep this private key in a safe.",
      "What is the difference between us and them?",
    ];
    expect(plain.filter(isMarkedPrivate)).toEqual([]);
  });
});
