import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { type EvalFlags, evaluate } from "../../../../sidecar/doors/cli/eval/command.js";
import type { Call } from "../../../stand-ins/model-server.js";
import { speaking, tableHome } from "../../../stand-ins/table.js";

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

const says = (figure: number) => `It comes to **${figure}**.\n\nAnswer: ${figure}`;
const written = (figure: number) => `${says(figure)}\n\nCLAIMS TO CHECK\n1. The total is ${figure}.`;
const lines = {
  ann: { opening: says(40), synthesis: ({ prompt }: Call) => written(prompt.includes("Hard") ? 40 : 42) },
  bo: {
    opening: says(42),
    check: ({ prompt }: Call) => (prompt.includes("The total is 42") ? "1 AGREE" : "1 DISAGREE: it is 42"),
  },
  cy: { opening: "Perhaps 41, or 42?" },
};

async function setUp(questions: string[]) {
  const table = { chair: undefined, depth: undefined, writer: "ann" };
  const { home, server, close } = await tableHome(speaking(lines), {
    table,
    seats: { bo: { price: { input: 1, output: 1 } } },
  });
  onTestFinished(close);
  const file = join(home, "mine.csv");
  writeFileSync(file, ["question,answer", ...questions.map((question) => `${question},42`)].join("\n"));
  const out = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const run = async (flags: EvalFlags) => {
    await evaluate(home, [file], flags);
    return String(out.mock.lastCall?.[0]);
  };
  return { server, run, json: async (flags: EvalFlags) => JSON.parse(await run({ ...flags, json: true })) };
}

it("scores each seat, the majority and the answer with the rounds' own calls, and compares depths", async () => {
  const { server, run, json } = await setUp(["Easy?", "Hard?"]);
  const { score, depth, advice } = await json({ yes: true });
  expect(depth).toBe("full");
  expect(score).toMatchObject({
    alone: [{ wrong: 2, wrote: 2 }, { right: 2, only_right: { count: 2 } }, { unreadable: 2 }],
    best: "bo",
    majority: { tied: 2 },
    answer: { right: 1, wrong: 1, calls: server.calls.length },
    any: { count: 2 },
    over_writer: { mended: 1, spoiled: 0 },
    own_checks: { caught: { count: 1, of: 1 }, right_faulted: { count: 0, of: 1 } },
  });
  expect(score.alone[1].table).toMatchObject({ spoiled: 1, shown: "neither" });
  expect(score.alone[1].cost).toBeCloseTo(score.alone[1].tokens / 1e6, 9);
  expect(advice.join(" ")).toMatch(/cannot tell the table from bo alone.*No seat is shown.*--depth quick/);
  expect(await run({ yes: true, depth: "quick", limit: 1 })).toMatch(/Neither quick nor full.*Any seat was right/s);
});

it("advises the one seat once the questions show that it is better", async () => {
  const { json } = await setUp(Array.from({ length: 5 }, (_, at) => `Hard ${at}?`));
  expect((await json({ yes: true, depth: "quick" })).advice.join(" ")).toMatch(
    /Ask bo alone.*bo should write.*writer: bo/,
  );
});

it("adds the rival and the planted errors on request, and after Ctrl-C repeats no finished call", async () => {
  const { server, run, json } = await setUp(["Easy?"]);
  await json({ yes: true });
  expect(server.calls).toHaveLength(9);
  const asked = { rival: true, check: true };
  await run(asked);
  expect([process.exitCode, server.calls.length]).toEqual([2, 9]);

  server.script = speaking({ bo: { opening: () => (server.calls.length === 12 ? { hang: true } : says(42)) } });
  const running = json({ ...asked, yes: true });
  await server.waitForCalls(12);
  process.listeners("SIGINT").at(-1)?.("SIGINT");
  expect((await running).score.rival).toBeUndefined();

  server.script = speaking(lines);
  expect((await json({ ...asked, yes: true })).score).toMatchObject({
    rival: { right: 1, calls: 9 },
    planted: { caught: { count: 1, of: 1 }, right_faulted: { count: 0, of: 1 }, unreadable: 0 },
  });
  expect(server.calls.filter(({ prompt }) => /Answer: 47.*The total is 47/s.test(prompt))).toHaveLength(2);
  await json({ ...asked, yes: true });
  // The round, the rival with its one stopped call, and two checks by each of two seats.
  expect(server.calls).toHaveLength(9 + 10 + 4);
});
