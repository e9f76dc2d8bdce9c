import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { shippedPath } from "../../base/paths.js";
import { Links } from "../../sidecar/chat/links.js";
import { guest, OPERATOR } from "../../sidecar/clerk/callers.js";
import { kindOf, speaking } from "../stand-ins/table.js";
import { chatTable, outsideFolds } from "../support/chat-table.js";

const ALWAYS = "go, and don't ask again";
const files = [{ name: "lease.txt", text: "The rent is 900 a month." }];

/** Item 1 is a change, and item 2 a question. */
async function paused() {
  const table = await chatTable(
    speaking({
      ann: { review: "AMENDMENT\nUse RAIDZ2." },
      bo: { review: "REQUEST FOR CLARIFICATION\nHow many users will there be?" },
    }),
  );
  const chat = table.chat();
  const pause = await chat.say("Which layout?", { confirmed: true });
  const readersOf = (words: string) => [
    ...new Set(table.server.calls.filter(({ raw }) => raw.includes(words)).map(({ model }) => model)),
  ];
  return { table, ...chat, pause, readersOf, calls: table.server.calls.length };
}

const rulingsOf = ({ view }) => view.items.map(({ ruling }) => ruling?.ruling);

describe("at a pause", () => {
  it("the buttons fit each item, a question gets a box, and plain words rule without a call", async () => {
    const { table, say, pause, calls } = await paused();
    expect(pause.buttons).toEqual(["accept 1", "reject 1", "answer 2", "minutes", "another pass"]);
    expect((await say("go")).buttons).toContain("accept 1");
    expect(rulingsOf(await say("accept the amendment"))).toEqual(["accept", undefined]);
    expect((await say("yes")).text).toContain("bo's question is still open");
    expect((await say("answer 2")).text).toContain("What is your answer to bo's question?");
    expect((await say("Only me")).view!.items[1]!.ruling).toMatchObject({ ruling: "answer", note: "Only me" });
    expect((await say("ok")).text).toContain("Finish now");
    expect(table.server.calls).toHaveLength(calls);
    expect((await say("wrap it up")).view!.status).toBe("ended");
  });

  it("a ruling is changed by other words, by an edit, or by undo", async () => {
    const { say, pause } = await paused();
    expect(rulingsOf(await say("go ahead"))[0]).toBe("accept");
    expect(rulingsOf(await say("no", { parent: pause.message.reply }))[0]).toBe("reject");
    expect(rulingsOf(await say("actually, accept the change"))[0]).toBe("accept");
    const undone = await say("undo");
    expect([rulingsOf(undone)[0], undone.text.includes("Use RAIDZ2.")]).toEqual(["defer", true]);
    expect(rulingsOf(await say("accept all"))).toEqual(["accept", undefined]);
  });

  it("a double click is one act", async () => {
    const { table, send, compose, pause } = await paused();
    const first = compose("say: Be brief.");
    const replies = await Promise.all([send(first), send({ ...first, id: "second click", reply: "second" })]);
    expect(replies.map(({ view }) => view!.acts.length)).toEqual([1, 1]);
    expect((await table.services.clerk.view(pause.view!.id, OPERATOR)).acts).toHaveLength(1);
  });

  it.each([
    [["For the chair only: 500 users", "answer 2"]],
    [["For the chair only: 500 users, is that many?", "answer 2"]],
    [["500 users, is that many? Keep this private.", "tell the chair"]],
    [["answer 2", "500 users. Don't tell the others."]],
    [["answer 2 for the chair only", "500 users"]],
    [["accept 1: we have 500 users (private)"]],
    [["1. yes / 2. 500 users, but keep that to yourself"]],
  ])("words marked private reach the chair alone: %j", async (messages) => {
    const { say, readersOf } = await paused();
    for (const text of [...messages, "another pass"]) await say(text);
    expect(readersOf("500 users")).toEqual(["chair"]);
  });

  it("words marked private open no round as a new question", async () => {
    const { say, readersOf } = await paused();
    await say("Is 500 users a lot? Keep this private.");
    expect((await say("new question", { confirmed: true })).buttons).toEqual(["remember it", "ask everyone"]);
    expect((await say("ask everyone", { confirmed: true })).view!.status).toBe("preflight");
    expect(readersOf("500 users")).toEqual([]);
  });
});

describe("what costs nothing", () => {
  it.each([false, true])(
    "a private note is offered to memory, with the confirmation skipped: %s",
    async (confirmed) => {
      const table = await chatTable();
      const remember = vi.spyOn(table.services.memory, "remember").mockResolvedValue({});
      const { say } = table.chat();
      await say("Which?");
      const note = "Remember that my salary is 91,000. Keep this private.";
      expect((await say(note, { confirmed })).text).toContain("Shall I remember it?");
      expect((await say("ok", { confirmed })).text).toContain("Remembered");
      expect(remember.mock.calls.map(([text]) => text)).toEqual(["my salary is 91,000. Keep this private."]);

      await say(note, { confirmed });
      await table.restart();
      await say("ok", { confirmed });
      await table.chat(guest("ann")).say(note, { confirmed });
      await say(`new topic: ${note}`, { confirmed });
      expect(table.server.calls).toEqual([]);
    },
  );

  it("greetings, thanks and no open no round, wherever they are said", async () => {
    const table = await chatTable();
    const { say } = table.chat();
    const confirmed = true;
    for (const text of ["hi", "ok", "what can you do?"]) await say(text, { confirmed });
    await say("Which?");
    for (const text of ["thanks", "hi", "no"]) expect((await say(text, { confirmed })).view).toBeUndefined();
    expect((await say("ok")).view!.status).toBe("preflight");
    expect(table.server.calls).toEqual([]);

    await say("yes please");
    const calls = table.server.calls.length;
    for (const text of ["Thanks!", "no", "great 👍", "yes"]) await say(text, { confirmed });
    expect((await table.services.clerk.list(OPERATOR)).total).toBe(1);
    expect((await say("Thanks, now make it shorter", { confirmed })).view!.status).toBe("preflight");
    expect(table.server.calls).toHaveLength(calls);
  });
});

it("asks a question without the private words beside it, which only the chair gets", async () => {
  const table = await chatTable();
  const { say } = table.chat();
  const asked = await say("My salary is 91,000, keep that private. Can I afford a boat?", { confirmed: true });
  expect(asked.buttons[0]).toBe("ask without it");
  expect((await say("ask without it", { confirmed: true })).view).toMatchObject({
    agenda: "Can I afford a boat?",
    turns: [],
  });
  await say("go");
  expect(new Set(table.server.calls.filter(({ raw }) => raw.includes("91,000")).map(({ model }) => model))).toEqual(
    new Set(["chair"]),
  );
});

describe("the preflight", () => {
  it("is not replaced by a question about it, and leads back to the round before", async () => {
    const { say, pause } = await paused();
    await say("question: What is a resilver?");
    expect((await say("How much will this cost?")).view!.agenda).toBe("What is a resilver?");
    expect((await say("What is a scrub?")).text).toContain("takes the place of “What is a resilver?”");
    expect((await say("no")).buttons[0]).toBe("back");
    expect((await say("back")).view!.id).toBe(pause.view!.id);
    await say("question: What is a resilver?");
    expect((await say("minutes")).view).toMatchObject({ id: pause.view!.id, status: "ended" });
  });

  it("is a few lines that say who, what leaves, the cost, the cap and every warning", async () => {
    const seats = { cy: { url: "https://api.example.com", price: { input: 1, output: 2 } } };
    const table = await chatTable(speaking(), { seats, table: { budget: { cost: 1 } } });
    const { text } = await table.chat().say("Is sk-abcdefghijklmnopqrstuvwxyz123456 a key?", { files });
    const open = outsideFolds(text);
    expect(open).toMatch(
      /go to chair \(chair\), ann, bo and cy\.\n\nIt leaves this machine for cy \(api\.example\.com\)/,
    );
    expect(open).toMatch(/gets lease\.txt.*costing about.*cut at 500 tokens.*⚠️ 1 secret was redacted.*`go`/s);
    expect(open).not.toMatch(/\||The rent/);
  });

  it("keeps its files when the question is reworded, and says so when it does not", async () => {
    const table = await chatTable();
    const { say } = table.chat();
    const secret = { name: "notes.txt", text: "I can pay 950." };
    await say("Fair?\nchair only: notes.txt", { files: [...files, secret] });
    await say("no");
    const { view } = await say("Is the rent fair for one room?", { confirmed: true });
    expect(view).toMatchObject({ status: "preflight", agenda: "Is the rent fair for one room?" });
    expect(view!.files.map(({ name, chair_only }) => [name, chair_only])).toEqual([
      ["lease.txt", false],
      ["notes.txt", true],
    ]);
    expect((await say("And this?", { files })).text).toContain("This question goes without notes.txt.");
  });

  it("is agreed once for a thread, and asked again when its seats, files or reader change", async () => {
    const tables = { main: { chair: "chair", seats: ["ann"] }, other: { chair: "chair", seats: ["bo"] } };
    const table = await chatTable(speaking(), { config: { tables, default_table: "main" } });
    const { say, reader } = table.chat();
    const statusOf = async (text: string, more = {}) => (await say(text, more)).view!.status;
    expect((await say("Which?")).buttons).toContain(ALWAYS);
    expect(await statusOf(ALWAYS)).toBe("ended");
    await table.restart();
    await say("thanks");
    const followUp = await say("Why?");
    expect(followUp.view!.status).toBe("ended");

    const parent = followUp.message.reply;
    expect((await say("And here?", { parent, table: "other" })).text).toMatch(
      /differs from what you agreed.*Preflight/s,
    );
    expect(await statusOf("And this?", { parent, files })).toBe("preflight");
    reader.caller = { ...OPERATOR, audience: "public" };
    expect(await statusOf("And now?", { parent })).toBe("preflight");
    reader.caller = OPERATOR;
    expect(await statusOf("new topic: And then?", { parent })).toBe("preflight");
    await say("ask me first", { parent });
    expect(await statusOf("How?")).toBe("preflight");
    expect(table.server.callsTo("bo")).toEqual([]);
  });

  it("names the file that was not agreed to, and asks about it once", async () => {
    const { say } = (await chatTable()).chat();
    for (const text of ["Which?", ALWAYS]) await say(text);
    expect((await say("And this?", { files })).text).toContain("what you agreed to (lease.txt)");
    await say("go");
    expect((await say("Why?")).view!.status).toBe("ended");
    expect((await say("And now?", { files })).view!.status).toBe("preflight");
  });

  it("reads an agreement from its stored sample", async () => {
    const { home } = await chatTable();
    cpSync(shippedPath("tests", "samples", "chats-1"), join(home, "chats"), { recursive: true });
    expect((await Links.open(home, "agreed")).latest()!.agreed).toEqual(["0b7e5d3c1a9f48e2b6d40c8a7f135e92"]);
  });
});

it("removes a round only in reply to its own question, and then starts clean", async () => {
  const table = await chatTable();
  const { say } = table.chat();
  const total = async () => (await table.services.clerk.list(OPERATOR)).total;
  await say("Which?");
  for (const text of ["yes, remove it", "no", "delete this round"]) await say(text);
  expect(await total()).toBe(1);
  expect((await say("yes")).text).toBe("The round is removed.");
  expect(await total()).toBe(0);
  expect((await say("go")).text).toContain("There is no round here yet");
  expect(table.server.calls).toEqual([]);
});

describe("one seat at a time", () => {
  it.each(["retry cy", "I fixed the key, try again", "cy should be working now, can you try it again?"])(
    "%j lets that seat alone catch up",
    async (words) => {
      const table = await chatTable(speaking({ cy: { opening: { status: 401 } } }));
      const { say } = table.chat();
      expect((await say("Which?", { confirmed: true })).buttons[0]).toBe("retry cy");
      table.server.script = speaking();
      table.server.calls.length = 0;
      await say(words);
      expect(table.server.callsTo("cy").map(kindOf)).toEqual(["opening", "review"]);
      expect(table.server.callsTo("ann")).toEqual([]);
    },
  );

  it("goes on without a slow seat after Stop", async () => {
    const table = await chatTable(speaking({ cy: { opening: { hang: true } } }));
    const { say, compose, send, reader } = table.chat();
    await say("Which?");
    const [go, gone] = [compose("go"), new AbortController()];
    const onChange = (view) => view.turns.filter(({ reply }) => reply).length === 3 && gone.abort();
    await send(go, { signal: gone.signal, onChange });
    await table.server.waitForCalls(4);
    expect((await table.conversation.stop(go, reader)).buttons.slice(0, 2)).toEqual(["go", "go on without cy"]);
    expect((await say("go on without cy")).view!.status).toBe("ended");
    expect(table.server.callsTo("cy")).toHaveLength(1);
  });
});

describe("a branch of the chat", () => {
  it("goes on from its own reply after a clone or an edit, for the round's owner alone", async () => {
    const table = await chatTable();
    const { say } = table.chat(guest("ann"));
    const first = await say("First?", { confirmed: true });
    const second = await say("Second?", { confirmed: true });
    const calls = table.server.calls.length;
    const threadOf = ({ view }) => view.thread.map(({ question }) => question);
    expect(threadOf(await say("Second, edited?", { parent: first.message.reply }))).toEqual(["First?"]);

    const clone = table.chat(guest("ann"));
    const regenerated = await clone.send({ ...second.message, chat: clone.compose("").chat, reply: "again" });
    expect(regenerated.view!.id).toBe(second.view!.id);
    expect(threadOf(await clone.say("Third?", { parent: second.message.reply }))).toEqual(["First?", "Second?"]);
    expect(threadOf(await table.chat(guest("bo")).say("Mine?", { parent: second.message.reply }))).toEqual([]);
    expect(table.server.calls).toHaveLength(calls);
  });

  it("says how to go on after a restart, whatever is typed", async () => {
    const table = await chatTable(speaking({ cy: { opening: { hang: true } } }));
    const { say, send, compose } = table.chat();
    await say("Which?");
    const gone = new AbortController();
    const going = send(compose("go"), { signal: gone.signal });
    await table.server.waitForCalls(4);
    gone.abort();
    await going;
    await table.restart();
    for (const text of ["hello?", "is it stuck?", "Why is nothing moving"])
      expect((await say(text)).buttons[0]).toBe("go");
    table.server.script = speaking();
    expect((await say("go")).view!.status).toBe("ended");
  });
});
