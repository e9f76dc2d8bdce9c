// What the first release stored opens, reads as it did, and goes on under the rules that it began with.
// When a test here fails, mend the code: tests/samples/release-1 is never edited.
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { verifyRecord } from "../audit/verify.js";
import { createRedactor } from "../base/redaction/redact.js";
import { Conversation } from "../sidecar/chat/conversation.js";
import { OPERATOR } from "../sidecar/clerk/callers.js";
import { loadConfig } from "../sidecar/config/load.js";
import { webuiMarkup } from "../sidecar/doors/open-webui/markup.js";
import { callerOfUser, messageOfTurn, pipeRequestSchema } from "../sidecar/doors/open-webui/request.js";
import { EXPORT_FORMATS, exportRound } from "../sidecar/present/export.js";
import { memoryScratch, memorySpace } from "./support/memory-space.js";
import { codeOf, factsOf, hashOf, RELEASE, readJson, reopen, sampleNamed, samples } from "./support/released.js";
import { HOME, type World } from "./support/world.js";

/** Seats that speak at once may be called in any order, so calls are compared seat by seat. */
const bySeat = (calls: { seat: string; prompt: string }[]) =>
  calls.toSorted((one, other) => one.seat.localeCompare(other.seat)).map(({ seat, prompt }) => `${seat} ${prompt}`);

const callsMade = ({ calls }: World) =>
  calls.map(({ seat, request }) => ({ seat, prompt: hashOf({ ...request, max_tokens: request.maxTokens }) }));

describe.each(samples)("$name", (sample) => {
  // Unlocking the vault is slow by design, so the round is opened once and the tests take it in order.
  let opening: Promise<World> | undefined;
  const opened = () => (opening ??= reopen(sample));

  it("verifies", async () => {
    const path = join(RELEASE, sample.record);
    const verdict = await verifyRecord(path, { home: join(path, "..", "..") });
    expect(verdict).toMatchObject({ ok: true, sealed: sample.sealed, problems: [] });
  });

  it("reads as it did", async () => {
    const world = await opened();
    expect(await factsOf(world)).toEqual(sample.reads);
    const view = await world.clerk.view(sample.id, OPERATOR);
    expect(view).toMatchObject({ id: sample.id, record: world.recordPath });
    for (const words of sample.words.minutes) expect(view.minutes).toContain(words);
    for (const format of EXPORT_FORMATS) {
      const exported = exportRound(view, { format });
      for (const words of sample.words.export) expect(exported).toContain(words);
    }
    expect(world.calls).toEqual([]);
  });

  it("goes on as it did", async () => {
    const world = await opened();
    for (const step of sample.steps) {
      const refused = await world.clerk.command(sample.id, step.command, OPERATOR).then(() => undefined, codeOf);
      const { status } = await world.clerk.atRest(sample.id, OPERATOR);
      expect({ command: step.command, refused, status }).toEqual(step);
    }
    expect(bySeat(callsMade(world))).toEqual(bySeat(sample.calls));
    expect(await factsOf(world)).toEqual(sample.ends);
    await world.clerk.close();
    expect(await verifyRecord(world.recordPath, { home: HOME, disk: world.disk })).toMatchObject({ problems: [] });
    expect(world.warnings).toEqual([]);
  });
});

it("lists every round of the home with the status that it had", async () => {
  const { clerk } = await reopen(sampleNamed("closed"));
  const { rounds } = await clerk.list(OPERATOR, { limit: 1000 });
  const kept = samples.filter(({ record }) => record.startsWith("home/"));
  expect(Object.fromEntries(rounds.map(({ id, status }) => [id, status]))).toEqual(
    Object.fromEntries(kept.map(({ id, reads }) => [id, reads.status])),
  );
});

it.each(readdirSync(join(RELEASE, "configs")))("loads the config %s with every setting that it had", (name) => {
  expect(loadConfig(join(RELEASE, "configs", name))).toMatchObject(readJson("configs", name, "loaded.json"));
});

it("finds in memory what it found", async () => {
  const { home, space } = await memorySpace();
  cpSync(join(RELEASE, "home", "tokenspace"), join(home, "tokenspace"), { recursive: true });
  for (const [query, [best]] of Object.entries<object[]>(readJson("memory.json"))) {
    expect((await space.search(query))[0]).toMatchObject(best!);
  }
});

it("ties a chat's messages to their rounds, and takes go for the preflight that it showed", async () => {
  const waiting = sampleNamed("chat-preflight");
  const world = await reopen(waiting);
  const { home } = memoryScratch();
  cpSync(join(RELEASE, "home", "chats"), join(home, "chats"), { recursive: true });
  const config = loadConfig(join(RELEASE, "home"));
  const conversation = new Conversation({ home, config, clerk: world.clerk, redactor: createRedactor([]) });
  async function send(posted: object) {
    const turn = pipeRequestSchema.parse(posted);
    const reader = { caller: callerOfUser(turn.user, config), style: { markup: webuiMarkup } };
    return (await conversation.answer(messageOfTurn(turn), reader)).view;
  }

  const chat: { turn: { reply: string }; round: string }[] = readJson("chat.json");
  const { turn: last } = chat.at(-1)!;
  const view = await send({ ...last, message: "new", reply: "newer", parent: last.reply, text: "go" });
  expect(view).toMatchObject({ id: waiting.id, status: "ended", outcome: waiting.ends.outcome });
  // A message that was acted on before only shows its round.
  for (const { turn, round } of chat) expect((await send(turn))?.id).toBe(round);
  expect(bySeat(callsMade(world))).toEqual(bySeat(waiting.calls));
});
