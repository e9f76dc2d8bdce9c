import { describe, expect, it, vi } from "vitest";
import { guest, OPERATOR } from "../../sidecar/clerk/callers.js";
import { speaking } from "../stand-ins/table.js";
import { chatTable, outsideFolds } from "../support/chat-table.js";

const SECRET = "The code word is marmalade.";

async function withMemory(script = speaking({ chair: { opening: "Marmalade it is.", minutes: "Use marmalade." } })) {
  const table = await chatTable(script, { table: { memory: true } });
  const { memory } = table.services;
  vi.spyOn(memory, "assertLocal").mockResolvedValue();
  const search = vi.spyOn(memory, "search").mockResolvedValue([{ text: SECRET, source: "notes.md" }]);
  const remember = vi.spyOn(memory, "remember").mockResolvedValue({});
  return { table, search, remember };
}

describe("private text", () => {
  it("is marked for the operator, folded unless it is the answer, and absent from the public view", async () => {
    const { table } = await withMemory();
    const { say } = table.chat();
    const replies = [await say("Which?"), await say("go")];
    expect(replies[0]!.text).toMatch(/Private: the chair's passages.*notes\.md.*marmalade/s);
    expect(replies[1]!.text).toMatch(/^🔒 Private: .*to you alone.*Use marmalade/s);
    expect(outsideFolds(replies[0]!.text)).not.toMatch(/marmalade/i);
    expect(outsideFolds(replies[1]!.text).split("The opening of ann.")[1]).not.toMatch(/marmalade/i);

    const shy = table.chat({ ...OPERATOR, audience: "public" });
    for (const text of ["Why?", "go", "release"]) expect((await shy.say(text)).text).not.toMatch(/marmalade/i);
  });

  it("is kept by remember, once, and is no guest's", async () => {
    const { table, search, remember } = await withMemory();
    const stranger = table.chat(guest("ann"));
    expect((await stranger.say("remember: me")).text).toContain("the operator's alone");
    expect((await stranger.say("mentor: Why?")).text).toContain("for administrators only");
    const preflight = await stranger.say("Which?");
    expect(preflight.text).not.toContain(table.home);
    expect([search.mock.calls, remember.mock.calls]).toEqual([[], []]);

    const { say, send } = table.chat();
    await send((await say("remember: Ada owns billing")).message);
    await say("Which?", { confirmed: true });
    await say("remember minutes");
    expect(remember.mock.calls.map(([text]) => text)).toEqual([
      "Ada owns billing",
      expect.stringContaining("Use marmalade"),
    ]);
  });

  it("is remembered without a key in it, and the reply says so", async () => {
    const { table, remember } = await withMemory();
    const { text } = await table.chat().say(`remember: my key is sk-${"q7Zx2Lm9".repeat(5)}`);
    expect(remember.mock.calls[0]?.[0]).toBe("my key is [REDACTED]");
    expect(text).toContain("stands for 1 thing that looked like a key");
  });

  it("includes a chair-only file, and a mark that names no file sends nothing", async () => {
    const table = await chatTable();
    const { say } = table.chat();
    const files = [
      { name: "Notes.txt", text: SECRET },
      { name: "plan.txt", text: "The plan." },
    ];
    expect((await say("Which?\nchair only: note.txt", { files, confirmed: true })).text).toContain("names none");
    expect((await say("Which?", { files: [{ name: "scan.pdf", text: " " }] })).text).toContain("No text could be read");
    expect((await say("Which? The notes are chair-only.", { files, confirmed: true })).text).toContain(
      "nothing was sent",
    );
    expect((await say("Which?\nchair only: notes.txt", { files })).text).toMatch(/Notes.txt goes to chair only/);
    await say("go");
    const readers = (words: string) =>
      new Set(table.server.calls.filter(({ raw }) => raw.includes(words)).map(({ model }) => model));
    expect(readers(SECRET)).toEqual(new Set(["chair"]));
    expect(readers("The plan.").size).toBe(4);
  });

  it("holds a prepared summons until it is released", async () => {
    const { table } = await withMemory(() => "Meet on marmalade.");
    const { say } = table.chat();
    expect((await say("prepare: breakfast")).buttons).toEqual(["release"]);
    expect((await say("go")).text).toContain('needs your "release" first');
    await say("release summons: What shall we eat?");
    expect((await say("go")).view).toMatchObject({
      procedure: "round",
      status: "preflight",
      agenda: "What shall we eat?",
    });
  });
});

describe("the moderator's words", () => {
  it("step a parley, showing each prompt before it is sent", async () => {
    const table = await chatTable((call) => `${call.model} speaks`);
    const { say, send } = table.chat();
    await say("step parley: Names");
    const first = await say("go");
    expect(first.text).toMatch(/Just said.*chair speaks.*The exact prompt for ann/s);
    await send({ ...first.message, id: "sent twice", reply: "twice" });
    expect(table.server.calls).toHaveLength(1);
    await say("Be brief");
    const [shown] = (await say("say")).view!.upcoming;
    await say("go");
    expect(table.server.calls.map(({ model }) => model)).toEqual(["chair", "ann"]);
    expect(table.server.calls[1]!.messages).toEqual(shown!.prompt.messages);
    expect(table.server.calls[1]!.prompt).toContain("Be brief");
  });

  it("take a seat without seeing the others first, and relay an answer", async () => {
    const table = await chatTable(speaking(), { table: { seats: ["ann", "far"] }, seats: { far: { kind: "relay" } } });
    const { say } = table.chat();
    await say("Which?");
    const awaiting = await say("take a seat, then go");
    expect(awaiting.text).toMatch(/The prompt to carry to far.*It is your turn/s);
    expect(awaiting.text).not.toContain("The opening of");
    await say("say as far: From afar.");
    expect((await say("say: Mine.")).text).toContain("The opening of ann");
    await say("say as far: SUPPORT A");
    const { ledger } = (await say("say: OBJECTION\nNo.")).view!;
    expect(ledger.map(({ disposition }) => disposition)).toEqual(["SUPPORT", "SUPPORT", "SUPPORT", "OBJECTION"]);
  });

  it("go on without a sleeping seat, or wait for it", async () => {
    const asleep = { status: 429, retryAfter: 3 * 3600 };
    const table = await chatTable(speaking({ cy: { opening: asleep } }));
    const { say } = table.chat();
    expect((await say("Which?", { confirmed: true })).text).toContain("3 of 4 seats");
    const preflight = await say("Why?");
    expect(preflight.text).toContain("SLEEPING until");
    expect(preflight.buttons.slice(0, 2)).toEqual(["go", "wait"]);
    expect((await say("wait")).view!.status).toBe("waiting");
    expect((await say("go")).view!.status).toBe("ended");
    expect(table.server.callsTo("cy")).toHaveLength(1);
  });

  it("retry a failed chair, hand the decree off once, and take a question up again", async () => {
    const table = await chatTable(speaking({ chair: { minutes: { status: 400 } } }), { table: { bridge: "cy" } });
    const { say, send } = table.chat();
    const ended = await say("ballot: Which?\n- Go\n- Rust", { confirmed: true });
    expect(ended.buttons.slice(0, 2)).toEqual(["retry chair", "hand off bridge"]);
    table.server.script = speaking();
    expect((await say("retry chair")).text).toContain("the chair, recommends");
    const handed = await say("hand off bridge");
    await send(handed.message);
    expect(handed.text).toContain("delivered to bridge");
    expect(table.server.calls.filter(({ prompt }) => prompt.includes("hands you the decree"))).toHaveLength(1);

    await say("new topic");
    expect((await say("Why?")).view!.thread).toEqual([]);
    expect((await say(`take up ${ended.view!.id}`)).view).toMatchObject({ agenda: "Which?", options: ["Go", "Rust"] });
  });

  it("turn a file that is too long into a review", async () => {
    const table = await chatTable(speaking(), { seats: { cy: { context_tokens: 4096 } } });
    const { say } = table.chat();
    const text = Array.from({ length: 1500 }, (_, index) => `This is sentence ${index}.`).join("\n\n");
    const preflight = await say("Is it sound?", { files: [{ name: "book.txt", text }], confirmed: true });
    expect(preflight.buttons[0]).toBe("review");
    expect((await say("review")).view).toMatchObject({ procedure: "review", files: [{ characters: text.length }] });
    expect(table.server.calls).toEqual([]);
  });
});
