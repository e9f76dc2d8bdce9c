import { appendFileSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { initVault } from "../../audit/vault.js";
import { shippedPath } from "../../base/paths.js";
import { Links } from "../../sidecar/chat/links.js";
import { guest, OPERATOR } from "../../sidecar/clerk/callers.js";
import { speaking } from "../stand-ins/table.js";
import { chatTable } from "../support/chat-table.js";

const amending = () => speaking({ bo: { review: "AMENDMENT\nDo it in May." } });

describe("a round in a chat", () => {
  it("goes from the preflight through a ruling to the minutes, across restarts", async () => {
    const table = await chatTable(amending());
    const { say } = table.chat();
    const preflight = await say("Stop words in search: worth it?");
    expect(preflight.text).toContain("The exact prompt for");
    expect(preflight.buttons[0]).toBe("go");
    expect(table.server.requests).toEqual([]);

    await table.restart();
    const pause = await say("go");
    expect(pause.text).toMatch(/^The opening of chair.*Item 1: bo's change.*Do it in May.*`accept 1`/s);
    expect(pause.buttons).toEqual(["accept 1", "reject 1", "defer 1", "minutes", "another pass"]);

    await table.restart();
    const minutes = await say("reject 1: too late\nminutes");
    expect(minutes.text).toMatch(/Item 1 is rejected.*Follow statement A.*3 in favour; bo asked for a change/s);
    expect(minutes.text).toContain(minutes.view!.record);
    expect(table.server.calls).toHaveLength(9);
    const [links] = readdirSync(join(table.home, "chats"));
    expect(readFileSync(join(table.home, "chats", links!), "utf8")).not.toMatch(/words|late/);
  });

  it("asks whether other text at a pause is an answer or a new question", async () => {
    const table = await chatTable(speaking({ bo: { review: "REQUEST FOR CLARIFICATION\nHow many?" } }));
    const { say } = table.chat();
    await say("Which?");
    const pause = await say("go");
    expect((await say("Ten, or is that too few?")).buttons).toEqual(["new question", "answer 1", "tell the seats"]);
    expect((await say("answer 1")).view!.items[0]!.ruling).toMatchObject({ note: "Ten, or is that too few?" });
    await say("And the cost?");
    const next = await say("new question");
    expect(next.view).toMatchObject({ status: "preflight", agenda: "And the cost?", thread: [{ id: pause.view!.id }] });
    expect(table.server.calls).toHaveLength(8);
  });

  it("picks up what was ruled elsewhere, and orders no pass from a reply that has been overtaken", async () => {
    const table = await chatTable(amending());
    const { say } = table.chat();
    await say("Which?");
    const { id } = (await say("go")).view!;
    await table.services.clerk.command(id, { type: "rule", item: "1", ruling: "reject" }, OPERATOR);
    await table.services.clerk.command(id, { type: "minutes" }, OPERATOR);
    await table.services.clerk.atRest(id, OPERATOR);
    expect((await say("another pass")).text).toMatch(/nothing was sent.*Follow statement A/s);
    expect(table.server.calls).toHaveLength(9);
    expect((await say("another pass")).view!.passes).toHaveLength(2);
  });

  it("stops on Stop and resumes on go, but not when the reader merely goes away", async () => {
    const table = await chatTable(speaking({ cy: { opening: { hang: true } } }));
    const { say, compose, send, reader } = table.chat();
    await say("Which?");
    const [go, gone] = [compose("go"), new AbortController()];
    const onChange = (view) => view.turns.filter(({ reply }) => reply).length === 3 && gone.abort();
    expect((await send(go, { signal: gone.signal, onChange })).view!.status).toBe("running");
    await table.server.waitForCalls(4);

    expect((await table.conversation.stop(go, reader)).view!.outcome).toBe("STOPPED");
    await table.server.callsTo("cy")[0]!.closed;
    table.server.script = speaking();
    expect((await say("go")).view!.outcome).toBe("CONSENSUS");
    expect(["ann", "cy"].map((seat) => table.server.callsTo(seat).length)).toEqual([2, 3]);
  });
});

describe("paying once", () => {
  it("holds for Regenerate, a reconnect, an edited resend and a double send", async () => {
    const table = await chatTable();
    const { say, send, compose } = table.chat();
    const question = await say("Which?");
    const go = compose("go");
    const replies = await Promise.all([send(go), send(go), send({ ...go, id: "edited", reply: "other" })]);
    await table.restart();
    replies.push(await send({ ...go, reply: "regenerated" }), await send(question.message), await say("go"));
    expect(replies.map(({ view }) => [view!.id, view!.status])).toEqual(Array(6).fill([question.view!.id, "ended"]));
    expect((await send(go)).repeated).toBe(true);
    expect(table.server.calls).toHaveLength(9);
  });

  it("holds when the confirmation is skipped", async () => {
    const table = await chatTable();
    const { say, send } = table.chat();
    const first = await say("Which?", { confirmed: true });
    expect((await send({ ...first.message, reply: "regenerated" })).view!.status).toBe("ended");
    expect((await say("Which?", { confirmed: true })).view!.status).toBe("preflight");
    expect(table.server.calls).toHaveLength(9);
  });

  it("confirms only the preflight that go replies to", async () => {
    const table = await chatTable();
    const { say } = table.chat();
    const first = await say("First?");
    await say("Second?");
    await say("ballot: no options");
    expect((await say("go")).view).toMatchObject({ agenda: "Second?", status: "preflight" });
    expect((await say("go", { parent: "another model's reply" })).view!.status).toBe("preflight");
    expect((await say("go", { parent: null })).text).toContain("There is no round here yet");
    expect(table.server.calls).toEqual([]);
    await say("help", { parent: first.message.reply });
    expect((await say("Yes")).view).toMatchObject({ agenda: "First?", status: "ended" });
  });

  it("goes on from the foot of the last reply where a door has no ids, for its owner alone", async () => {
    const table = await chatTable();
    const asking = table.chat(guest("ann"));
    asking.reader.readsFooter = true;
    const { text } = await asking.say("Which?");
    expect((await asking.say("go, and don't ask again")).text).toContain('needs its own "go"');
    const refused = await table.chat(guest("bo")).say("go", { previousReply: text });
    expect(refused.text).toContain("belongs to someone else");
    expect(table.server.calls).toEqual([]);
    expect((await table.chat(guest("ann")).say("go", { previousReply: text })).view!.status).toBe("ended");
  });
});

describe("what ties a chat to its rounds", () => {
  it("is read from a first-format file, past a torn line, and refused from a newer one", async () => {
    const { home } = await chatTable();
    cpSync(shippedPath("tests", "samples", "chats-1"), join(home, "chats"), { recursive: true });
    const links = await Links.open(home, "sample");
    expect(links.latest()).toMatchObject({ round: "5f0c2a9e71b3d846", shown: { version: 1, turns: 0 } });
    await links.add("reply", "next", {});
    expect((await Links.open(home, "sample")).find("reply", "next")).toBeDefined();
    appendFileSync(join(home, "chats", "sample.jsonl"), '\n{"format":2}');
    await expect(Links.open(home, "sample")).rejects.toThrow("newer Round Table");
  });

  it("never takes a passphrase for a round in the vault", async () => {
    const table = await chatTable();
    await initVault(table.home, "open sesame", { workFactor: 2 });
    const { say } = table.chat();
    await say("Which?");
    await table.restart();
    expect((await say("go")).text).toContain("Never type the passphrase in a chat");
    expect((await say("open sesame", { confirmed: true })).text).toContain("Never type the passphrase in a chat");
    expect(table.server.calls).toEqual([]);
    expect((await say("new topic: Why?")).view!.status).toBe("preflight");
  });
});
