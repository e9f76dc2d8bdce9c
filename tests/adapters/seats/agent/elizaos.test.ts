import { afterEach, beforeEach, expect, test } from "vitest";
import { startElizaos } from "../../../stand-ins/elizaos-server.js";
import { seatFrom } from "../../../stand-ins/seat-harness.js";

let server: Awaited<ReturnType<typeof startElizaos>>;
beforeEach(async () => {
  server = await startElizaos("key-0123456789");
});
afterEach(() => server.close());

const seatWith = (settings: object = {}, KEY = "key-0123456789") =>
  seatFrom({ kind: "elizaos", url: server.url, key_env: "KEY", ...settings }, { env: { KEY } });

test("each turn has its own channel and author, and its channel is deleted afterwards", async () => {
  const seat = await seatWith();
  expect(seat.traits).toMatchObject({ local: false, caution: expect.any(String) });
  expect(await seat.ask("One")).toEqual({ ok: true, text: "An answer.", reasoning: "Hmm." });
  await seat.ask("Two");
  const [first, second] = server.messages;
  expect([first.content, second.content]).toEqual(["One", "Two"]);
  expect(first.channel).not.toBe(second.channel);
  expect(first.author).not.toBe(second.author);
  expect(server.channels.size).toBe(0);
});

test("an action is flagged, and silence is a failure", async () => {
  server.response = { text: "Done.", actions: ["REPLY", "SEND_MESSAGE"] };
  expect(await (await seatWith()).ask()).toMatchObject({ text: "Done.", actions: ["ran the action SEND_MESSAGE"] });
  server.response = undefined;
  expect(await (await seatWith()).ask()).toMatchObject({ cause: "empty" });
});

test("among several agents the seat must name one", async () => {
  const kay = { id: crypto.randomUUID(), name: "Kay", status: "active" };
  server.agents.push(kay);
  expect(await (await seatWith()).ask()).toMatchObject({ message: expect.stringMatching(/Merlin.*Kay/) });
  await (await seatWith({ agent: "kay" })).ask();
  expect(server.messages).toMatchObject([{ agent: kay.id }]);
});

test("a wrong key is named", async () => {
  expect(await (await seatWith({}, "wrong-key")).ask()).toMatchObject({ cause: "not_signed_in" });
});
