import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import { EXPORT_FORMATS, exportRound } from "../../sidecar/present/export.js";
import { serveOnLoopback } from "../stand-ins/loopback.js";
import { speaking } from "../stand-ins/table.js";
import { homeWithDoors } from "../support/home-with-doors.js";

const QUESTION = "Which layout for four disks?";
const ANSWER = "Use RAIDZ2, which survives two failed disks.";
const DISPUTE = "Mirrors are cheaper to grow.";
const SAME_TEXT = new RegExp(`${ANSWER}.*Written by chair, checked by 3 of 3. cy disputes one point.*${DISPUTE}`, "s");

const synthesis = { chunks: [`${ANSWER}\n\n`, "CLAIMS TO CHECK\n", "1. It is the best value."], chunkDelayMs: 60 };
const script = speaking({ "*": { synthesis }, cy: { check: `1 DISAGREE: ${DISPUTE}` } });

test("every door carries the same answer with its dispute, and /v1 streams the draft apart from it", async () => {
  const posted: string[] = [];
  const hook = await serveOnLoopback(async (request, response) => {
    posted.push(await text(request));
    response.end();
  });
  onTestFinished(hook.close);
  const { services, owner, openai, mcp } = await homeWithDoors(script, {
    table: { depth: "full", auto_confirm: ["v1", "mcp"] },
    config: { webhooks: { ops: { url: hook.url } } },
  });

  const streamed = { content: "", reasoning: "", id: "" };
  const messages = [{ role: "user" as const, content: QUESTION }];
  for await (const chunk of await openai.chat.completions.create({ model: "main", messages, stream: true })) {
    streamed.content += chunk.choices[0]?.delta.content ?? "";
    streamed.reasoning += chunk.choices[0]?.delta.reasoning_content ?? "";
    streamed.id = chunk.round?.id ?? streamed.id;
  }
  expect(streamed.reasoning).toContain("Draft by chair, still being written:\n\nUse RAIDZ2");

  owner.say(QUESTION);
  owner.press(await owner.receives("Preflight"), "go");
  const { id } = streamed;
  const { clerk } = services;
  const view = await clerk.handOff(id, "ops", OPERATOR);
  const account = await (await mcp())("read_round", { id });
  const doors = {
    v1: streamed.content,
    telegram: (await owner.receives("Written by")).text,
    mcp: account.text,
    webhook: JSON.parse(posted[0]!).decree,
    minutes: view.minutes,
    followUp: (await clerk.convene({ agenda: "And five?", follows: id }, OPERATOR)).upcoming[1]!.prompt.messages[0]!
      .content,
    ...Object.fromEntries(EXPORT_FORMATS.map((format) => [format, exportRound(view, { format })])),
  };
  for (const [door, carried] of Object.entries(doors)) expect(carried, door).toMatch(SAME_TEXT);
  expect([view.answer, account.answer]).toEqual([ANSWER, ANSWER]);
});
