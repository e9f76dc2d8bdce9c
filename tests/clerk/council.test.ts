import { expect, onTestFinished, test } from "vitest";
import { verifyRecord } from "../../audit/verify.js";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import { startA2aAgent } from "../stand-ins/a2a-agent.js";
import { speaking } from "../stand-ins/table.js";
import { homeWithDoors } from "../support/home-with-doors.js";

const BRIEFING = "Context: the lease on the barn ends in spring.";
const SUMMONS = "Context: the lease ends in spring.\nQuestion: should we buy the barn?";
const PROMISE = "ann will book the survey";

test("the whole cycle: Telegram, a preparation with an agent, a council, the decree, the to-dos and the relay back", async () => {
  const agent = await startA2aAgent((prompt) =>
    prompt.includes("hands you the decree") ? "The survey is booked." : BRIEFING,
  );
  onTestFinished(agent.close);
  const script = speaking({
    chair: {
      opening: ({ prompt }) => (prompt.includes("Write the summons") ? SUMMONS : "Buy the barn."),
      minutes: `## Recommendation\nBuy the barn after a survey.\n## Actions\n- Book the survey | owner: ann | quotation: "${PROMISE}"\n- Call the bank | owner: Percival`,
    },
    ann: { opening: `Buy it, and ${PROMISE}.` },
    bo: { review: "OBJECTION\nThe roof is rotten." },
  });
  const { owner, server, services } = await homeWithDoors(script, {
    seats: { bedivere: { kind: "a2a", url: agent.url } },
    table: { seats: ["ann", "bo"], bridge: "bedivere", anonymous: false, roles: { ann: "advisor", bo: "challenger" } },
  });

  owner.say("prepare: the barn thing, you know");
  const first = await owner.receives("Preflight");
  expect(first.text).toMatch(/bedivere.*tools/);
  expect(agent.connections).toBe(0);
  owner.press(first, "go");
  const summons = await owner.receives("should we buy the barn?");
  expect(agent.prompts).toEqual([expect.stringContaining("the barn thing")]);
  expect(server.calls.map(({ prompt }) => prompt)).toEqual([expect.stringContaining(BRIEFING)]);

  owner.press(summons, "go");
  const second = await owner.receives("Preflight");
  expect(second.text).toMatch(/ann \(advisor\).*bo \(challenger\)/s);
  expect(server.calls).toHaveLength(1);
  owner.press(second, "go");
  const decree = await owner.receives("Buy the barn after a survey.");
  expect(decree.text).toMatch(/2 to 1, \w+ against.*The roof is rotten\./s);
  expect(server.callsTo("ann")[0]?.prompt).toContain(SUMMONS);
  expect(server.callsTo("bo")[0]?.prompt).toContain("You are the challenger");
  expect(server.callsTo("ann")[0]?.prompt).not.toContain("You are the challenger");

  owner.press(decree, "hand off bridge");
  await owner.receives("The survey is booked.");
  expect(agent.prompts[1]).toMatch(
    /The roof is rotten.*- \[ \] Book the survey \(ann\)\n- \[ \] Call the bank \(UNASSIGNED\)/s,
  );
  owner.say("hand off telegram");
  expect((await owner.receives("Decree on:")).text).toContain("☐ Book the survey (ann)");
  await owner.receives("delivered to telegram");

  const { rounds } = await services.clerk.list(OPERATOR);
  const council = await services.clerk.view(rounds.find(({ procedure }) => procedure === "round")!.id, OPERATOR);
  expect(council.acts).toMatchObject([
    { type: "handed_off", target: "bridge" },
    { type: "delivered", ok: true, reply: "The survey is booked." },
    { type: "handed_off", target: "telegram" },
    { type: "delivered", ok: true },
  ]);
  expect(rounds).toHaveLength(2);
  for (const { record } of rounds) expect(await verifyRecord(record)).toMatchObject({ ok: true });
});
