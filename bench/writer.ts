// A real model writes the answer to each given round, from its openings and reviews. Read what it prints against the
// list of what a good answer holds. BENCH_OLLAMA and BENCH_MODEL name the model; BENCH_ROUNDS picks rounds by name.

import { createSeat } from "../sidecar/adapters/seats/create-seat.js";
import { OPERATOR } from "../sidecar/clerk/callers.js";
import { seatSettings } from "../sidecar/config/seats.js";
import { briefMarkdown } from "../sidecar/present/markdown.js";
import { GIVEN, givenTable } from "../tests/support/given-rounds.js";
import type { SeatCall } from "../tests/support/world.js";

const NOT_ASKED = { ok: false, cause: "misconfigured", message: "This benchmark has no checkers." } as const;

export async function run(): Promise<void> {
  const { BENCH_OLLAMA: url, BENCH_MODEL: model, BENCH_THREADS: threads = "0", BENCH_ROUNDS: names } = process.env;
  if (!model)
    throw new Error(
      "Name a model of your Ollama in BENCH_MODEL, and its address in BENCH_OLLAMA if it is not the usual one.",
    );
  const options = { temperature: 0, seed: 1, num_thread: Number(threads) };
  const settings = seatSettings.parse({
    kind: "ollama",
    url,
    model,
    context_tokens: 8192,
    max_tokens: 1500,
    timeout_seconds: 3600,
    options,
  });
  const writer = await createSeat(settings, {
    key: "writer",
    home: "",
    env: {},
    trustedHosts: [],
    plainFilesAllowed: true,
  });
  const synthesis = ({ request, context, answer }: SeatCall) =>
    void writer.call(request, { ...context, deadline: Number.POSITIVE_INFINITY }).then(answer);

  for (const name of names?.split(",") ?? Object.keys(GIVEN)) {
    const round = GIVEN[name]!;
    const world = givenTable(round, { "*": { synthesis, check: NOT_ASKED } });
    const began = Date.now();
    await world.convene({ agenda: round.question, no_pause: true });
    const { report, points } = await world.clerk.atRest(world.id, OPERATOR);
    console.log(`\n=== ${name}, ${Math.round((Date.now() - began) / 1000)} s\n\n${briefMarkdown(report!)}`);
    console.log(
      "\nPoints:",
      points.map(({ text }) => text),
    );
    console.log("A good answer holds:", round.what_a_good_answer_must_hold);
  }
}
