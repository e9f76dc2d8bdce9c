import { expect, it } from "vitest";
import { type Edit, simulatorWith } from "./planted.js";
import { PROMISES } from "./promises.js";

const SEEDS = 200;

it(`keeps the five promises through ${SEEDS} seeded rounds under faults`, async () => {
  expect(await (await simulatorWith())(1, SEEDS)).toBeUndefined();
}, 180_000);

const FAULTS: [keyof typeof PROMISES, string, Edit][] = [
  [
    "privacy",
    "private events reach the public view",
    { file: "sidecar/protocol/state.ts", from: "if (isPublic(event)) apply(", to: "apply(" },
  ],
  [
    "consent",
    "PAUSE does not hold calls",
    {
      file: "sidecar/protocol/plan.ts",
      from: 'state.gate === "open" &&',
      to: '["open", "paused"].includes(state.gate) &&',
    },
  ],
  [
    "dissent",
    "an objection is left out of the count",
    {
      file: "sidecar/protocol/ledger.ts",
      from: 'position.turn !== undefined && position.disposition !== "PASS");',
      to: 'position.disposition === "SUPPORT");',
    },
  ],
  [
    "record",
    "finished turns are taken for interrupted after a crash",
    {
      file: "sidecar/clerk/snapshot.ts",
      from: '({ status }) => status === "running"',
      to: '({ status }) => status !== "failed"',
    },
  ],
  [
    "failure",
    "the minutes keep quiet about a failed seat",
    { file: "sidecar/present/accounts.ts", from: "...failures(view),", to: "" },
  ],
];

it.each(FAULTS)(
  "catches a breach of %s when %s",
  async (promise, _, edit) => {
    expect(await (await simulatorWith(edit))(1, SEEDS)).toContain(PROMISES[promise]);
  },
  180_000,
);
