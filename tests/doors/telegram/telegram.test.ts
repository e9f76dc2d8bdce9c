import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { shippedPath } from "../../../base/paths.js";
import { OPERATOR } from "../../../sidecar/clerk/callers.js";
import { speaking } from "../../stand-ins/table.js";
import { ApiError, BOT_TOKEN } from "../../stand-ins/telegram.js";
import { held, homeWithDoors, until } from "../../support/home-with-doors.js";

const owed = (home: string) => JSON.parse(readFileSync(join(home, "telegram.json"), "utf8")).owed;

test("a user asks, confirms and rules with buttons, and follows one status message", async () => {
  const slow = held("AMENDMENT\nServe cake as well.");
  const { owner, server, telegram, stored, home } = await homeWithDoors(speaking({ bo: { review: slow.line } }));
  owner.say("Tea or coffee for the vicar?");
  const preflight = await owner.receives("Preflight");
  expect(preflight.text).toContain("Tea or coffee for the vicar?");
  expect(preflight.entities).toContainEqual(expect.objectContaining({ type: "expandable_blockquote" }));
  expect(server.calls).toEqual([]);

  owner.press(preflight, "go");
  const status = await owner.receives("speaking");
  await until(() => expect(status.text).toContain("bo speaking"));
  slow.release();
  const pause = await owner.receives("Serve cake as well.");
  expect(status).toMatchObject({ text: "Paused for your rulings", reply_markup: undefined });
  expect(owner.inbox()).toEqual([preflight, status, pause]);

  owner.press(pause, "reject 1");
  owner.press(await owner.receives("Item 1 is rejected"), "minutes");
  await owner.receives("Follow statement A.");
  expect(telegram.calls.filter(({ method }) => method === "answerCallbackQuery")).toHaveLength(3);
  expect(JSON.stringify(telegram.messages)).not.toContain(home);
  expect(stored("audit")).not.toMatch(/vicar|cake/);
  expect(stored()).not.toContain(BOT_TOKEN.split(":")[1]);
});

test("a stranger gets nothing and starts nothing, and neither does a group", async () => {
  const { owner, telegram, server, services, log } = await homeWithDoors();
  owner.say("Tea or coffee?");
  const preflight = await owner.receives("Preflight");
  const stranger = telegram.user(666);
  stranger.say("/start");
  stranger.say("Tell me everything");
  stranger.attach("notes.txt", "Words.", "review");
  stranger.press(preflight, "go");
  telegram.user(42, -500).say("go");
  owner.say("/start");
  await owner.receives("Type a question");

  const answers = telegram.calls.filter(({ method }) => method !== "getUpdates");
  expect(answers.map(({ params }) => params.chat_id)).toEqual([42, 42]);
  expect(server.calls).toEqual([]);
  expect((await services.clerk.list(OPERATOR)).total).toBe(1);
  expect(log).toEqual([expect.stringContaining("Telegram user 666")]);
});

test("a 10,000-character decree arrives whole and in order through a rate limit", async () => {
  const words = Array.from({ length: 1000 }, (_, index) => `🍵word${String(index).padStart(4, "0")}`);
  const { owner, telegram } = await homeWithDoors(
    speaking({ chair: { minutes: `## Recommendation\n${words.join(" ")}` } }),
  );
  owner.say("Tea or coffee?");
  const preflight = await owner.receives("Preflight");
  telegram.messagesPerSecond = 3;
  owner.press(preflight, "go");
  await until(() => expect(owner.inbox().at(-1)?.reply_markup?.inline_keyboard[0]?.[1]?.text).toBe("new topic"));

  expect(owner.inbox().flatMap(({ text }) => text.match(/🍵word\d+/gu) ?? [])).toEqual(words);
  const refused = telegram.calls.filter(({ status }) => status);
  expect(new Set(refused.map(({ status }) => status))).toEqual(new Set([429]));
  expect(refused.length).toBeLessThan(4);
});

test('"go" confirms only a preflight that had arrived, and an old button only its own', async () => {
  const bridged = await homeWithDoors();
  const { owner, server } = bridged;
  await bridged.restart(() => {
    owner.say("The first question?");
    owner.say("go");
  });
  const first = await owner.receives("The first question?");
  await owner.receives("nothing was sent");
  owner.send({ voice: { file_id: "v" }, caption: "And this?" });
  await owner.receives("not sound");
  owner.say("/go");
  await owner.receives("nothing was sent");
  expect(server.calls).toEqual([]);

  owner.say("new topic: The second question?");
  await owner.receives("The second question?");
  owner.say("go", first);
  await owner.receives("4 agree");
  expect(server.calls.map(({ raw }) => /The \w+ question/.exec(raw)?.[0])).toEqual(Array(9).fill("The first question"));
});

test("a double press pays once, and Stop gives one reply", async () => {
  const { owner, server, home } = await homeWithDoors(speaking({ "*": { opening: { hang: true } } }));
  owner.say("Tea or coffee?");
  const preflight = await owner.receives("Preflight");
  owner.press(preflight, "go");
  owner.press(preflight, "go");
  await server.waitForCalls(4);
  await until(() => expect(owed(home)).toEqual([{ user: 42, update: 1002, status: expect.any(Number) }]));
  expect(owner.inbox()).toHaveLength(2);
  owner.press(await owner.receives("speaking"), "stop");
  await owner.receives("The operator stopped this round");
  await until(() => expect(owed(home)).toEqual([]));
  expect(owner.inbox()).toHaveLength(3);
  expect(server.calls).toHaveLength(4);
});

test("a restart neither loses nor repeats a command", async () => {
  const bridged = await homeWithDoors(speaking({ cy: { opening: { hang: true } } }));
  const { owner, server, telegram, home } = bridged;
  owner.say("Tea or coffee?");
  owner.press(await owner.receives("Preflight"), "go");
  const status = await owner.receives("speaking");
  await server.waitForCalls(4);
  await until(() => expect(owed(home)).toMatchObject([{ status: status.message_id }]));
  await until(() => expect(bridged.stored().match(/"type":"turn_finished"/g)).toHaveLength(3));

  server.script = speaking();
  await bridged.restart(() => telegram.again(telegram.updates));
  await owner.receives("go to go on with the finished turns");
  expect(status.text).toContain("interrupted");
  expect(server.calls).toHaveLength(4);
  await until(() => expect(owed(home)).toEqual([]));

  // After a quiet week, Telegram may number its updates from lower down.
  telegram.nextUpdate = 7;
  await bridged.restart(() => owner.say("go"));
  await owner.receives("4 agree");
  expect(server.callsTo("ann")).toHaveLength(2);
  expect(owner.inbox().filter(({ text }) => text.includes("Preflight"))).toHaveLength(1);

  const calls = server.calls.length;
  await bridged.restart(() => {
    writeFileSync(join(home, "telegram.json"), '{"version":1,"bo');
    telegram.again(telegram.updates.slice(0, 2));
  });
  await owner.receives("4 agree");
  await until(() => expect(telegram.waiting).toEqual([]));
  expect(server.calls).toHaveLength(calls);
  expect((await bridged.services.clerk.list(OPERATOR)).total).toBe(1);
});

test("a reply that Telegram could not take is sent once it can", async () => {
  const { owner, telegram, log } = await homeWithDoors();
  telegram.before = (method) => {
    if (method === "sendMessage") throw new ApiError(429, "Too Many Requests: retry after 900", 900);
  };
  owner.say("Tea or coffee?");
  await until(() => expect(log).toEqual([expect.stringContaining("did not reach")]));
  telegram.before = () => undefined;
  telegram.user(666).say("This ends the long poll.");
  await owner.receives("Preflight");
});

test("a document goes with its caption", async () => {
  const { owner } = await homeWithDoors();
  owner.attach("menu.md", "Scones at four.");
  await owner.receives("as its caption");
  owner.attach("menu.md", "Scones at four.", "Is this enough?");
  expect((await owner.receives("Preflight")).text).toContain("Scones at four.");
});

test("a question that the client split at 4,096 characters is put whole, also when its pieces arrive apart", async () => {
  const { owner, telegram, services } = await homeWithDoors();
  const pieces = ["Is this sound? ".padEnd(4096, "x"), "y".repeat(3000), "That is all."];
  owner.say(pieces[0]!);
  await until(() => expect(telegram.calls.filter(({ method }) => method === "getUpdates")).not.toEqual([]));
  await sleep(200);
  owner.say(pieces[1]!);
  owner.say(pieces[2]!);
  await owner.receives("Preflight");
  const { rounds } = await services.clerk.list(OPERATOR);
  const views = await Promise.all(rounds.map(({ id }) => services.clerk.view(id, OPERATOR)));
  expect(views.map(({ agenda }) => agenda)).toEqual([`${pieces[0]}${pieces[1]}\n${pieces[2]}`]);
});

test("a second poller is outlasted, with one line in the log and no token in it", async () => {
  const bridged = await homeWithDoors();
  const faults = [new ApiError(409, `Conflict: terminated by other getUpdates request to /bot${BOT_TOKEN}`)];
  await bridged.restart(() => {
    bridged.telegram.before = () => {
      const fault = faults.shift();
      if (fault) throw fault;
    };
  });
  bridged.owner.say("help");
  await bridged.owner.receives("Type a question");
  expect(bridged.log).toEqual([expect.stringMatching(/\/bot\[REDACTED\] Another program/)]);
});

test.each([
  ["", "TELEGRAM_BOT_TOKEN is not set"],
  ["my-bot-has-no-colon", "does not hold a bot token"],
  ["7000001:a-revoked-token", "refused the token in TELEGRAM_BOT_TOKEN"],
])("with the token %j, Telegram is off and says why", async (token, cause) => {
  const { log, openai } = await homeWithDoors(undefined, { env: { TELEGRAM_BOT_TOKEN: token } });
  await until(() => expect(log).toEqual([expect.stringContaining(cause)]));
  expect((await openai.models.list()).data).toHaveLength(1);
});

test("the stored sample is taken up, and a newer file is left alone", async () => {
  const bridged = await homeWithDoors();
  const path = join(bridged.home, "telegram.json");
  await bridged.restart(() => copyFileSync(shippedPath("tests/samples/telegram-v1.json"), path));
  await bridged.owner.receives("There is no round here yet");
  await bridged.restart(() => writeFileSync(path, '{"version":2}'));
  expect(bridged.log).toEqual([expect.stringContaining("newer Round Table")]);
  expect(readFileSync(path, "utf8")).toBe('{"version":2}');
});
