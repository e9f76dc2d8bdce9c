import { describe, expect, it } from "vitest";
import { asksForTime } from "../../sidecar/chat/holding.js";
import { agreesForGood, asksAboutPreflight, beginsAsAddition } from "../../sidecar/chat/preflight-words.js";
import { onlyThanks } from "../../sidecar/chat/thanks.js";
import { speaking } from "../stand-ins/table.js";
import { chatTable } from "../support/chat-table.js";

const QUESTION = "Write to my landlord that I leave in March.";

async function waiting(question = QUESTION) {
  const table = await chatTable();
  const { say } = table.chat();
  return { table, say, first: (await say(question)).view! };
}

it.each([
  [
    "a request for time",
    (text: string) => asksForTime(text) === "only",
    [
      "hang on",
      "one sec",
      "brb",
      "let me check the label",
      "Give me a minute…",
      "let me check with my wife",
      "not sure, I'll go and look",
      "sorry, wait",
    ],
    [
      "hang on, it is 60 cm",
      "two minutes",
      "I need to find a plumber",
      "let me see a shorter version",
      "take a second look",
      "wait, accept it",
      "I will use it for backups",
    ],
  ],
  [
    "thanks",
    onlyThanks,
    [
      "that worked, thank you so much!",
      "Danke, perfekt!",
      "brilliant, thanks, I'll order it tomorrow",
      "Merci, ça marche",
      "Genial, gracias",
    ],
    [
      "thanks, now in French",
      "Thanks. And for six?",
      "Write a thank you note",
      "thanks but it is too long",
      "Danke, mach es kürzer",
      "thanks shorten it",
    ],
  ],
  [
    "a lasting yes",
    agreesForGood,
    ["yes, and you don't need to ask me every time", "ok, stop asking me", "Sure. No need to ask again, thanks"],
    [
      "yes, but ask me every time",
      "yes, don't ask Claude again",
      "no, don't ask me again",
      "yes, don't ask again unless it costs more",
    ],
  ],
  [
    "a question on the preflight",
    asksAboutPreflight,
    [
      "how much is that going to cost me?",
      "who will see it?",
      "how long will it take",
      "wait, is this private?",
      "where does my data go?",
    ],
    ["How much will a roof cost?", "How long does paint take to dry?", "What is a private key?", "send it"],
  ],
  [
    "an addition",
    beginsAsAddition,
    [
      "sorry, wait, I meant end of April",
      "Also mention the keys",
      "oh and be brief",
      "Actually it is May",
      "btw I have a cat",
    ],
    ["Android or iPhone?", "Wait times in Leeds?", "actually, forget that: which pump?", "make it friendlier"],
  ],
])("knows %s", (_, test, is, isNot) => {
  expect([is.filter((text) => !test(text)), isNot.filter((text) => test(text))]).toEqual([[], []]);
});

it("takes no aside for the answer to a seat's question", async () => {
  const table = await chatTable(speaking({ bo: { review: "REQUEST FOR CLARIFICATION\nHow deep is the space?" } }));
  const { say } = table.chat();
  await say("Which shelf?", { confirmed: true });
  expect((await say("ok so what do I do now?")).text).toMatch(/type your answer.*`answer 1: …`/s);
  expect((await say("hang on, let me go and measure")).text).toBe("Take your time. The table waits for you.");
  for (const text of ["hang on, my tape is in the car", "that worked, thank you so much!"])
    expect((await say(text)).buttons).toContain("answer 1");
  for (const text of ["status", "answer 1", "one sec", "ok"]) await say(text);
  const { view, text } = await say("60 cm");
  expect(view!.acts).toMatchObject([{ ruling: "answer", note: "60 cm" }]);
  expect(text).toContain("`finish` to get the final answer");
  expect((await say("finish")).view!.status).toBe("ended");
});

describe("a question at its preflight", () => {
  it("is kept through questions on it, thanks and a wait, and then sent", async () => {
    const { table, say, first } = await waiting();
    expect((await say("how much is that going to cost me?")).view!.id).toBe(first.id);
    for (const text of ["Danke, perfekt!", "hang on", "ok", "yes, that is what I wanted"])
      expect((await say(text)).view).toBeUndefined();
    expect(table.server.calls).toEqual([]);
    expect((await say("ok send it")).view).toMatchObject({ id: first.id, status: "ended" });
  });

  it("is sent by a yes that asks not to be asked again", async () => {
    const { say, first } = await waiting();
    const { view } = await say("yes, and you don't need to ask me every time");
    expect(view).toMatchObject({ id: first.id, status: "ended" });
    expect((await say("brilliant, thanks, I'll order it tomorrow")).text).toMatch(/^You are welcome\./);
    expect((await say("Why?")).view!.status).toBe("ended");
  });

  it("takes additions on its own terms, and never a private one", async () => {
    const { table, say } = await waiting(`quick: ${QUESTION}`);
    const added = await say("sorry, wait, I meant end of April", { confirmed: true });
    expect(added.text).toContain("“sorry, wait, I meant end of April” is added to your question");
    expect((await say("also I earn 900, keep this private")).view).toBeUndefined();
    await say("yes, but be brief");
    expect((await say("add it")).view).toMatchObject({
      agenda: `${QUESTION}\n\nsorry, wait, I meant end of April\n\nyes, but be brief`,
      depth: "quick",
      thread: [],
    });
    expect(table.server.calls).toEqual([]);
  });

  it("comes back after it was replaced, or the reply says how", async () => {
    const { say, first } = await waiting();
    expect((await say("no, go back to my first question")).text).toContain("type it again");
    expect((await say("Which pump?")).text).toContain(`“Which pump?” takes the place of “${QUESTION}”`);
    await say("Which hose?");
    expect((await say("undo")).view!.agenda).toBe("Which pump?");
    await say("Which valve?");
    expect((await say("no, go back to my first question")).view).toMatchObject({ id: first.id, status: "preflight" });
    expect((await say("go")).view).toMatchObject({ id: first.id, status: "ended" });
  });
});
