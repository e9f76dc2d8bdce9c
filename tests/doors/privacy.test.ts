import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import type { Command } from "../../sidecar/protocol/commands.js";
import { startA2aAgent } from "../stand-ins/a2a-agent.js";
import { serveOnLoopback } from "../stand-ins/loopback.js";
import type { Reply } from "../stand-ins/model-server.js";
import { speaking } from "../stand-ins/table.js";
import { homeWithDoors } from "../support/home-with-doors.js";

const FAILS: Reply = { status: 400, error: "SECRET failure" };
const REVIEWS = ["SUPPORT A", "SUPPORT B, C", "OBJECTION", "AMENDMENT", "REQUEST FOR CLARIFICATION", "PASS", "Hmm"];

const secret = fc.lorem({ maxCount: 40 }).map((words) => `SECRET ${words}`);
const review = fc.constantFrom(...REVIEWS);
const orFails = (line: fc.Arbitrary<string>) => fc.oneof({ arbitrary: line, weight: 3 }, fc.constant(FAILS));

/** All that the operator's memory can sway. */
const hidden = fc.record({
  passages: fc.array(secret, { maxLength: 3 }),
  opening: orFails(secret),
  review: orFails(fc.tuple(review, secret).map((lines) => lines.join("\n"))),
  minutes: orFails(secret.map((words) => `## Recommendation\n${words}\n## Actions\n- Do ${words}`)),
});

/** All that is the same in both runs. */
const shared = fc.record({
  form: fc.constantFrom({}, { motion: true }, { options: ["Tea", "Coffee"] }),
  review,
  pause: fc.boolean(),
  secondPass: fc.boolean(),
});

type Value<A> = A extends fc.Arbitrary<infer T> ? T : never;

async function setting() {
  const agent = await startA2aAgent("Noted.");
  const posted: string[] = [];
  const hook = await serveOnLoopback(async (request, response) => {
    posted.push(await text(request));
    response.end("Noted.");
  });
  onTestFinished(async () => void (await Promise.all([agent.close(), hook.close()])));
  const bridged = await homeWithDoors(undefined, {
    seats: { bedivere: { kind: "a2a", url: agent.url } },
    table: { memory: true, bridge: "bedivere", auto_confirm: ["v1", "mcp"] },
    config: { webhooks: { ops: { url: hook.url } } },
  });
  vi.spyOn(bridged.services.memory, "assertLocal").mockResolvedValue();
  const search = vi.spyOn(bridged.services.memory, "search");
  return { ...bridged, agent, posted, search, call: await bridged.mcp() };
}

/** Sits the operator's round, and gives all that then leaves by each bridge. */
async function leaving(
  at: Awaited<ReturnType<typeof setting>>,
  same: Value<typeof shared>,
  { passages, ...chair }: Value<typeof hidden>,
) {
  const { services, server, agent, posted, owner, openai, call, search } = at;
  const { clerk } = services;
  search.mockResolvedValue(passages.map((text) => ({ text, source: "SECRET.md" })) as never);
  const opening = (seat: string) => ({ opening: `CHOICE: 1\nThe opening of ${seat}.` });
  server.script = speaking({
    chair,
    ann: opening("ann"),
    cy: opening("cy"),
    bo: { ...opening("bo"), review: `${same.review}\nSo says bo.` },
  });
  const { id } = await clerk.convene({ agenda: "Tea or coffee?", ...same.form }, OPERATOR);
  const order = async (command: Command) => {
    await clerk.command(id, command, OPERATOR);
    return clerk.atRest(id, OPERATOR);
  };
  await order({ type: "go", no_pause: !same.pause });
  if (same.secondPass) await order({ type: "pass" });
  expect(JSON.stringify(await order({ type: "minutes" }))).toContain("SECRET");

  const ask = async (...messages: string[]) => {
    const history = messages.map((content, index) => ({
      role: index === messages.length - 1 ? ("user" as const) : ("assistant" as const),
      content,
    }));
    const { choices, usage } = await openai.chat.completions.create({ model: "main", messages: history });
    return [choices, usage];
  };
  const read = owner.inbox().length;
  for (const target of ["bridge", "ops", "telegram"]) {
    expect((await clerk.handOff(id, target, OPERATOR)).acts.at(-1)).toMatchObject({ type: "delivered", ok: true });
  }
  const footer = `Round \`${id}\` · 0 turns, 1 event`;
  const all = {
    bridge: agent.prompts.splice(0),
    webhook: posted.splice(0),
    telegram: owner
      .inbox()
      .slice(read)
      .map(({ text, entities }) => ({ text, entities })),
    mcp: [
      await call("read_round", { id }),
      await call("read_round", { id, part: "turns" }),
      await call("convene", { question: "And cake?", follows: id }),
    ],
    v1: [await ask(footer, "status"), await ask(footer, "step mode\nAnd cake?")],
  };
  const left = JSON.stringify(all, null, 1)
    .replace(/\b(?:[\da-f]{10}|[\da-f]{16})\b/g, "ID")
    .replace(/AWAKE|UNKNOWN \(not contacted\)/g, "TIMING")
    .replaceAll("\\n", "\n");
  // A pause for a private item alone takes one more order to end, and that shows in the count of events.
  return same.pause ? left.replace(/"version": \d+|\d+ events/g, "COUNT") : left;
}

test("what leaves by any bridge does not depend on the chair's memory or words, by a byte", async () => {
  const at = await setting();
  await fc.assert(
    fc.asyncProperty(shared, hidden, hidden, async (same, one, other) => {
      const first = await leaving(at, same, one);
      expect(first).toContain("The opening of");
      expect(first).not.toContain("SECRET");
      expect(await leaving(at, same, other)).toBe(first);
    }),
    { seed: 8, numRuns: 6, endOnFailure: true },
  );
}, 180_000);

test("a round begun at Telegram, MCP or /v1 never searches memory", async () => {
  const { owner, call, openai, search, services } = await setting();
  search.mockResolvedValue([]);
  owner.say("Tea or coffee?");
  owner.press(await owner.receives("Preflight"), "go");
  await owner.receives("4 agree");
  owner.say("prepare: something about cake");
  await owner.receives("Preflight");
  const { id, version } = await call("convene", { question: "Tea or coffee?" });
  expect(await call("confirm", { id, version })).toMatchObject({ outcome: "CONSENSUS" });
  const messages = [{ role: "user" as const, content: "Tea or coffee?" }];
  expect(await openai.chat.completions.create({ model: "main", messages })).toMatchObject({
    round: { outcome: "CONSENSUS" },
  });
  expect(search).not.toHaveBeenCalled();

  await services.clerk.convene({ agenda: "Tea or coffee?" }, OPERATOR);
  expect(search).toHaveBeenCalledOnce();
});
