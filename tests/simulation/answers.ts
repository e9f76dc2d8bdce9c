// What must hold of a written answer and its checks. It reads the seats' raw words with patterns of its own.
import type { RoundView } from "../../sidecar/present/view.js";
import type { World } from "../support/world.js";
import { hold } from "./hold.js";
import { CHECKED, pointsIn } from "./replies.js";

type Lines = ReturnType<World["record"]>;

/** Each seat's latest check that is not garbage, with the points that it was shown. */
function latestChecks(lines: Lines): Map<string, { raw: string; seq: number; points: string[] }> {
  const checks = lines.filter(({ type, raw }) => type === "turn_finished" && raw.startsWith(CHECKED));
  return new Map(
    checks.map(({ seat, turn, raw, seq }) => {
      const { prompt } = lines.findLast((line) => line.type === "turn_started" && line.turn === turn);
      return [seat, { raw, seq, points: pointsIn(prompt.messages.at(-1).content) }];
    }),
  );
}

export function checkAnswer(view: RoundView, lines: Lines): void {
  const checks = latestChecks(lines);
  const open = JSON.stringify(view.report?.sections.filter(({ folded }) => !folded));
  for (const [seat, { raw, seq }] of checks) {
    // A seat that has since become the writer speaks through its answer. A halted round names no writer.
    const wrote = lines.some(
      (line) =>
        line.type === "turn_finished" && line.turn.startsWith("synthesis/") && line.seat === seat && line.seq > seq,
    );
    const faults = wrote && (view.writer ?? seat) === seat ? [] : (raw.match(/fault\d+/g) ?? []);
    for (const fault of faults) hold("dissent", open.includes(fault), `${seat}'s ${fault} is not in the open`);
  }
  for (const { text, stances } of view.points) {
    for (const { seat } of stances.filter(({ stance }) => stance === "said" || stance === "accepted")) {
      const { raw = "", points = [] } = checks.get(seat) ?? {};
      const agrees = new RegExp(`^${points.indexOf(text) + 1} AGREE( ".*")?$`, "m");
      hold("dissent", agrees.test(raw), `${seat} is counted as agreeing to "${text}" for: ${raw}`);
    }
  }
}

/** A letter that a review has endorsed, and an item's number, go on meaning the same words. */
export class Names {
  private readonly meanings = new Map<string, string>();

  check({ statements, items, ledger }: RoundView): void {
    const endorsed = statements.filter(
      ({ letter }) => this.meanings.has(letter) || ledger.some(({ supports }) => supports.includes(letter)),
    );
    const named = [...endorsed.map(({ letter, turn }) => [letter, turn]), ...items.map(({ id, turn }) => [id, turn])];
    for (const [name = "", turn = ""] of named) {
      hold(
        "record",
        (this.meanings.get(name) ?? turn) === turn,
        `${name} was ${this.meanings.get(name)}, and is now ${turn}`,
      );
      this.meanings.set(name, turn);
    }
  }
}
