// What the operator was told of who is called and what it costs, set against what the stand-ins saw.
import { isDeepStrictEqual } from "node:util";
import type { Answer, Failure } from "../../sidecar/clerk/ports/seat.js";
import type { RoundView } from "../../sidecar/present/view.js";
import type { Command } from "../../sidecar/protocol/commands.js";
import type { World } from "../support/world.js";
import { hold } from "./hold.js";

type Lines = ReturnType<World["record"]>;
export interface Settings {
  kind?: string;
  model?: string;
  price?: { input: number; output: number };
}

const ORDERS = ["go", "pass", "minutes", "check", "retry"] as const;
/** These have no card. They change what is due, and the round goes on at the table that was agreed to. */
const CARRY_ON = ["rule", "remark", "speak", "take_seat", "leave_seat", "budget", "release"];

/** The seats, each with its model, that the card for this command names. Nothing if it has no card. */
export function cardFor(view: RoundView, command: Command): string[] | undefined {
  const order = ORDERS.find((each) => each === command.type);
  if (!order && (view.step || !CARRY_ON.includes(command.type))) return undefined;
  const seat = view.seats.find(({ key }) => "seat" in command && key === command.seat);
  const everyone = view.seats.map(({ key }) => key);
  // An order with an option has no card of its own, and the plain one does not speak for it.
  const hasOption = (command.type === "go" && command.no_pause) || (command.type === "check" && seat);
  const keys = !order || hasOption ? everyone : order === "retry" && seat ? seat.retry_reach : view.reach[order];
  return keys && view.seats.filter(({ key }) => keys.includes(key)).map(({ key, model }) => `${key} ${model}`);
}

export class Bills {
  private readonly billed: { seat: string; seq: number; turn: string; usage: object; cost: number }[] = [];

  add({ seat, seq, turn }: Lines[number], { price }: Settings, { usage }: Answer | Failure): void {
    if (price && usage)
      this.billed.push({
        seat,
        seq,
        turn,
        usage,
        cost: (usage.input! * price.input + usage.output! * price.output) / 1e6,
      });
  }

  /** A bill comes with its reply, so one that a crash or a full disk cut off never arrived. */
  check(view: RoundView, lines: Lines): void {
    const arrived = this.billed.filter(({ seq, turn, usage }) => {
      if (lines.some((line) => line.type === "billed" && line.seq > seq && isDeepStrictEqual(line.usage, usage)))
        return true;
      const end = lines.find((line) => line.seq > seq && line.turn === turn);
      return end?.type === "turn_finished" || (end?.type === "turn_failed" && end.cause !== "absent");
    });
    for (const { key, spent } of view.seats) {
      const billed = arrived.reduce((sum, { seat, cost }) => sum + (seat === key ? cost : 0), 0);
      hold("cost", Math.abs((spent.cost ?? 0) - billed) < 1e-9, `${key} was billed ${billed}, not ${spent.cost}`);
    }
  }
}
