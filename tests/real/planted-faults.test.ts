// Shows that the simulator's checks can fail. Each case builds the clerk anew, which is too slow for `npm test`.
import { expect, it } from "vitest";
import { PROMISES } from "../simulation/hold.js";
import { type Edit, SEEDS, simulatorWith } from "../simulation/planted.js";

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
  [
    "card",
    "the card names only the calls that are due",
    { file: "sidecar/protocol/reach.ts", from: " || later.includes(key)", to: "" },
  ],
  [
    "cost",
    "a failed turn is counted as free",
    { file: "sidecar/protocol/state.ts", from: '"usage" in event &&', to: 'event.type === "turn_finished" &&' },
  ],
  [
    "dissent",
    "a check's errors are dropped",
    { file: "sidecar/protocol/procedures/round/answer.ts", from: "errorsOf(written, checks)", to: "[]" },
  ],
  [
    "dissent",
    "a missing line counts as agreement",
    { file: "sidecar/protocol/procedures/round/stances.ts", from: 'verdict = "UNSURE"', to: 'verdict = "AGREE"' },
  ],
  [
    "privacy",
    "a withheld chair checks the answer",
    {
      file: "sidecar/protocol/procedures/round/statements.ts",
      from: "!(view.withheld && seat.key === view.setup.chair)",
      to: "seat",
    },
  ],
];

it.each(FAULTS)(
  "catches a breach of %s when %s",
  async (promise, _, edit) => {
    expect(await (await simulatorWith(edit))(1, SEEDS)).toContain(PROMISES[promise]);
  },
  180_000,
);
