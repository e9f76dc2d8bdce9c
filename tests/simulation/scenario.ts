// What a seed decides: the table, the round and what the operator does.

import type { RoundRequest } from "../../sidecar/clerk/request.js";
import type { RoundView } from "../../sidecar/present/view.js";
import type { Command } from "../../sidecar/protocol/commands.js";
import type { Budget } from "../../sidecar/protocol/setup.js";
import type { WorldOptions } from "../support/world.js";
import type { Dice } from "./dice.js";
import { CANARY, wordsFor } from "./replies.js";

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
  const memory = dice.chance(0.5);
  const seatOf = (key: string) =>
    key === "cy" && dice.chance(0.4) ? { kind: "relay" } : dice.chance(0.6) ? { price: { input: 1, output: 5 } } : {};
  const options = {
    keys,
    seats: Object.fromEntries(keys.map((key) => [key, seatOf(key)])),
    table: {
      memory,
      pause: dice.pick("all", "all", "clarifications", "never"),
      bridge: "ann",
      depth: dice.pick("full", "full", "full", "quick", "classic"),
      writer: dice.chance(0.25) ? dice.pick(...keys.slice(Number(memory))) : undefined,
    },
    traits: Object.fromEntries(keys.map((key) => [key, traitsOf()])),
    passages: [{ text: `${CANARY} grazes at noon.`, source: "notes" }],
    naming: dice.chance(0.3),
    script: () => undefined,
  };
  const kind = dice.pick<RoundRequest>(
    {},
    {},
    {},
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
  const limits = dice.pick<Budget>(
    {},
    {},
    {},
    {},
    {},
    { tokens: 300 + dice.below(600), turn_tokens: 300 },
    { cost: 0.01 + dice.below(6) / 100 },
  );
  const budget = { ...kind.budget, ...limits };
  return { options, request: { agenda: "Which file system?", step: dice.chance(0.25), ...kind, budget } };
}

/** Mostly what makes sense now, and sometimes what does not. */
export function commandOf(dice: Dice, view: RoundView): Command {
  if (view.commands.includes("go") && dice.chance(0.6)) return { type: "go" };
  if (view.status === "awaiting" && dice.chance(0.6)) {
    const turn = view.turns.find(({ status }) => status === "relayed");
    return {
      type: "speak",
      seat: turn?.seat,
      text: wordsFor(dice, turn?.prompt?.messages.at(-1)?.content ?? "", "By hand."),
    };
  }
  const missing = view.seats.filter(({ can }) => can.includes("retry"));
  if (missing.length > 0 && dice.chance(0.4)) return { type: "retry", seat: dice.pick(...missing).key };
  const seat = dice.pick(...view.seats).key;
  if (dice.chance(0.02)) return { type: "close" };
  const chairOnly = dice.chance(0.3);
  const words = chairOnly ? `${CANARY} aside` : "An aside";
  return dice.pick<Command>(
    { type: dice.pick("go", "pause", "stop") },
    { type: dice.pick("go", "pause", "stop") },
    { type: dice.pick("pass", "minutes", "retry") },
    { type: dice.pick("minutes", "check") },
    { type: dice.pick("retry", "go_without", "go_without", "check"), seat },
    { type: dice.pick("pass", "take_seat", "leave_seat") },
    {
      type: "rule",
      item: dice.pick("1", "1", "P1", "all"),
      ruling: dice.pick("accept", "accept", "reject", "defer"),
      note: dice.pick(words, undefined),
      chair_only: chairOnly,
    },
    { type: "remark", text: words, chair_only: chairOnly },
    { type: "release", text: "Edited for release." },
  );
}
