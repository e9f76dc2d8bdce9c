import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { type EvalFlags, evaluate } from "../../../../sidecar/doors/cli/eval/command.js";
import { openClient } from "../../../../sidecar/doors/cli/open-client.js";
import type { Script } from "../../../stand-ins/model-server.js";
import { kindOf, speaking, tableHome } from "../../../stand-ins/table.js";

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

const CHAIRLESS = { chair: undefined };
const RIGHT = "CHOICE: 2\nIt is.";
const WRONG = "CHOICE: 1\nIt is.";
const allRight = speaking({ "*": { opening: RIGHT, ballot: RIGHT } });

async function setUp(script: Script, questions: number, table: object = CHAIRLESS) {
  const { home, server, close } = await tableHome(script, { table });
  onTestFinished(close);
  const file = join(home, "mine.jsonl");
  const lines = Array.from({ length: questions }, (_, at) =>
    JSON.stringify({ question: `Question ${at}?`, options: ["no", "yes", "maybe", "never"], answer: "yes" }),
  );
  writeFileSync(file, lines.join("\n"));
  const out = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  const err = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const run = async (flags: EvalFlags) => {
    await evaluate(home, [file], flags);
    return String(out.mock.lastCall?.[0]);
  };
  const json = async (flags: EvalFlags) => JSON.parse(await run({ ...flags, json: true }));
  return { home, server, run, json, said: () => err.mock.calls.join("") };
}

it("sends nothing until one preflight, which estimates the whole, is confirmed", async () => {
  const { server, run, json, said } = await setUp(allRight, 5, {});
  expect(await run({ report: true })).toContain("0 of 5 questions");
  expect(await run({ dryRun: true })).toMatch(/About 65 calls.*exact prompt.*left to put: 5/s);
  await run({});
  expect([process.exitCode, server.requests.length]).toEqual([2, 0]);

  const { estimate } = await json({ dryRun: true, limit: 2 });
  await run({ yes: true, limit: 2 });
  expect(server.calls).toHaveLength(estimate.calls);
  expect(said().match(/Preflight/g)).toHaveLength(2);
});

it("scores each seat and both ballots, and claims a gain only once there are questions enough", async () => {
  const script = speaking({
    ann: { opening: RIGHT, ballot: RIGHT },
    bo: { opening: WRONG, ballot: RIGHT },
    cy: { opening: "Who can say?", ballot: "CHOICE: ABSTAIN" },
  });
  const { server, run, json } = await setUp(script, 6);
  expect(await run({ yes: true, limit: 2 })).toContain("neither a gain nor a loss");
  const { score } = await json({ yes: true });
  expect(score).toMatchObject({
    chance: 0.25,
    alone: [{ seat: "ann", right: 6 }, { wrong: 6 }, { unreadable: 6, right: 0 }],
    first: { tied: 6, right: 0 },
    second: { right: 6 },
    over_first: { won: 6, lost: 0, shown: "gain" },
    uncast: { unreadable: 6, abstained: 6, unavailable: 0 },
  });
  expect(score.first.tokens).toBe(score.alone[0].tokens + score.alone[1].tokens + score.alone[2].tokens);
  expect(score.second.tokens).toBeGreaterThan(score.first.tokens);
  expect(await run({ report: true })).toContain("beat the first ballot. The table is not shown to beat its best seat");
  // Nine turns for each question, and cy's opening is asked for twice.
  expect(server.calls).toHaveLength(60);
});

it("goes on after Ctrl-C without repeating a finished turn, and reports meanwhile", async () => {
  const { server, json, said } = await setUp(allRight, 2);
  await json({ yes: true, limit: 1 });
  server.script = speaking({ "*": { opening: RIGHT, review: { hang: true } } });
  const running = json({ yes: true });
  await server.waitForCalls(15);
  expect(await json({ report: true })).toMatchObject({ done: 1, questions: 2 });
  process.listeners("SIGINT").at(-1)?.("SIGINT");
  expect([(await running).done, process.exitCode]).toEqual([1, 130]);

  server.script = allRight;
  expect((await json({ yes: true })).score.second.right).toBe(2);
  expect(server.calls.filter((call) => kindOf(call) === "opening")).toHaveLength(6);
  expect(said()).toContain("will be sent again");
});

it("takes up a round whose process went away", async () => {
  const { home, server, json } = await setUp(speaking({ "*": { opening: RIGHT, ballot: { hang: true } } }), 1);
  await json({ dryRun: true });
  const clerk = await openClient(home);
  const { id } = (await clerk.list()).rounds[0]!;
  await clerk.command(id, { type: "go", no_pause: true });
  await server.waitForCalls(9);
  await clerk.close();

  server.script = allRight;
  expect((await json({ yes: true })).results).toMatchObject([{ round: id, second: { mark: "right" } }]);
  expect(server.calls).toHaveLength(12);
});

it("stops for a seat that is down, says so in the score, and puts those questions again later", async () => {
  const down = speaking({ "*": { opening: RIGHT, ballot: RIGHT }, cy: { opening: { status: 401 } } });
  const { server, run, json } = await setUp(down, 4);
  await expect(run({ yes: true })).rejects.toThrow(/failed on 3 questions in a row \(cy: /);
  expect(await run({ report: true })).toMatch(/3 of 4 questions.*A seat failed on 3.*3 unavailable/s);
  server.script = allRight;
  expect(await json({ yes: true })).toMatchObject({ done: 4, score: { thinned: 0, alone: [{}, {}, { right: 4 }] } });
});

it("starts afresh for another model, but not for another timeout", async () => {
  const { home, json } = await setUp(allRight, 1);
  await json({ yes: true });
  const path = join(home, "roundtable.yaml");
  const config = readFileSync(path, "utf8");
  const records = readdirSync(join(home, "audit"));
  writeFileSync(path, config.replace("model: bo", "model: bo\n    timeout_seconds: 9"));
  expect((await json({ report: true })).done).toBe(1);
  writeFileSync(path, config.replace("model: bo", "model: other"));
  expect((await json({ report: true })).done).toBe(0);
  expect(readdirSync(join(home, "audit"))).toEqual(records);
});

it("refuses a budget that leaves no second ballot", async () => {
  const { run } = await setUp(allRight, 2, { ...CHAIRLESS, budget: { turns: 2 } });
  await expect(run({ yes: true })).rejects.toThrow(/budget ran out/);
  await expect(run({ yes: true })).rejects.toThrow(/budget ran out/);
});
