// What a seed decides: the table, the round, what seats say and what the operator does.

import type { Answer, Failure } from "../../sidecar/clerk/ports/seat.js";
import type { RoundRequest } from "../../sidecar/clerk/request.js";
import type { Command } from "../../sidecar/protocol/commands.js";
import type { RoundView } from "../../sidecar/protocol/view.js";
import type { WorldOptions } from "../support/world.js";

/** In every private text, and in nothing else. */
export const CANARY = "ZEBRA";

/** Mulberry32. */
export class Dice {
  constructor(private state: number) {}

  next(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  below = (limit: number) => Math.floor(this.next() * limit);
  chance = (share: number) => this.next() < share;
  pick = <T>(...choices: T[]) => choices[this.below(choices.length)]!;
}

const BOOK = [1, 2]
  .map((number) => `# Chapter ${number}\n\nThe lamp was lit at dusk on day ${number}.\n\nNobody came.`)
  .join("\n\n");

export function scenarioOf(dice: Dice): { options: WorldOptions; request: RoundRequest } {
  const keys = ["chair", "ann", "bo", "cy", "dee"].slice(0, 2 + dice.below(4));
  const traitsOf = () => ({
    contextTokens: dice.pick(8000, 32_000),
    constrained: dice.chance(0.3),
    conversation: dice.chance(0.7),
    queue: dice.pick(undefined, undefined, "shared"),
  });
  const options = {
    keys,
    table: { memory: dice.chance(0.6), pause: dice.pick("all", "all", "clarifications", "never"), bridge: "ann" },
    traits: Object.fromEntries(keys.map((key) => [key, traitsOf()])),
    passages: [{ text: `${CANARY} grazes at noon.`, source: "notes" }],
    naming: dice.chance(0.3),
    script: () => undefined,
  };
  const kind = dice.pick<RoundRequest>(
    {},
    {},
    { take_seat: true },
    { files: [{ name: "own.txt", text: `${CANARY} file`, chair_only: true }] },
    { motion: true },
    { options: ["x", "y"] },
    { procedure: "parley", budget: { passes: 2 }, deliverable: dice.pick(undefined, { text: "A plan" }) },
    { procedure: "mentor" },
    { procedure: "preparation" },
    { procedure: "review", files: [{ name: "book.md", text: BOOK }] },
  );
  const budget = dice.chance(0.2) ? { ...kind.budget, tokens: 300 + dice.below(600), turn_tokens: 300 } : kind.budget;
  return { options, request: { agenda: "Which file system?", step: dice.chance(0.25), ...kind, budget } };
}

const LEADS = [
  "SUPPORT A",
  "SUPPORT A",
  "SUPPORT A",
  "SUPPORT A, B",
  "SUPPORT",
  "OBJECTION",
  "AMENDMENT",
  "REQUEST FOR CLARIFICATION",
  "PASS",
  "CHOICE: 1",
];

/** A model that has read private text repeats it. */
export function replyOf(dice: Dice, readPrivate: boolean): Answer | Failure {
  const mark = `${readPrivate ? CANARY : "plain"} words ${dice.below(1e6)}`;
  const roll = dice.next();
  if (roll < 0.1)
    return {
      ok: false,
      cause: dice.pick("unreachable", "cut_off", "needs_relay"),
      message: `Fault ${dice.below(1e6)}.`,
    };
  if (roll < 0.11) return { ok: true, text: "x".repeat(2 ** 21 + 1) };
  if (roll < 0.12) return { ok: true, text: `${mark} ${"flood ".repeat(6000)}` };
  if (roll < 0.2)
    return { ok: true, text: dice.pick(" ", '{"disposition":', "<think>", "```\n\u0000\ud800", "Hm.") + mark };
  return { ok: true, text: `${dice.pick(...LEADS)}\n${mark}` };
}

/** Mostly what makes sense now, and sometimes what does not. */
export function commandOf(dice: Dice, view: RoundView): Command {
  if (view.commands.includes("go") && dice.chance(0.6)) return { type: "go" };
  if (view.status === "awaiting" && dice.chance(0.6)) {
    const turn = view.turns.find(({ status }) => status === "relayed");
    return { type: "speak", seat: turn?.seat, text: `${dice.pick(...LEADS)}\nBy hand.` };
  }
  if (dice.chance(0.02)) return { type: "close" };
  const chairOnly = dice.chance(0.3);
  const words = chairOnly ? `${CANARY} aside` : "An aside";
  return dice.pick<Command>(
    { type: dice.pick("go", "pause", "stop") },
    { type: dice.pick("go", "pause", "stop") },
    { type: dice.pick("pass", "minutes", "retry") },
    { type: dice.pick("pass", "take_seat", "leave_seat") },
    {
      type: "rule",
      item: dice.pick("1", "P1", "all"),
      ruling: dice.pick("accept", "reject", "defer"),
      note: words,
      chair_only: chairOnly,
    },
    { type: "remark", text: words, chair_only: chairOnly },
    { type: "release", text: "Edited for release." },
  );
}
