// What the checks come to. Agreement is cheap, so code decides how much each one is worth.
import type { Check } from "../../events.js";
import { figureValue, valuesIn } from "../../figures.js";
import type { StatementCorrection } from "../../ledger.js";
import { finderIn, holds } from "../../quotation.js";
import { folded } from "../../reply.js";
import { type PublicView, type Turn, turnsOf } from "../../state.js";
import { isReadable } from "./check.js";
import { textSeenBy, type Written } from "./editions.js";

/** A shorter quotation could be found in any text. */
const LEAST_QUOTATION = 8;

export interface Stance {
  seat: string;
  /** `said`: its own earlier words say so. `accepted`: it only has no objection. */
  stance: "said" | "accepted" | "disputed" | "unsure";
  /** The quotation for `said`; otherwise any reason that it gave. */
  words?: string;
}

export interface Point {
  text: string;
  stances: Stance[];
  /** Set where it is shown: the text with a mark on each figure that a review replaced, if it holds one. */
  marked?: string;
  /** The answer no longer puts it so. It is listed for its disputes, which nobody has checked again. */
  revised?: boolean;
}

export interface NamedError {
  seat: string;
  /** Of the answer. Empty if the seat quoted none. */
  words: string;
  right: string;
  /** The words have changed since, and the seat has not checked again. */
  revised?: boolean;
}

/** A seat's latest check that could be read, and the text that it was shown. */
export interface Checked {
  turn: Turn;
  check: Check;
  seen: Written;
}

/** A seat that has since become the writer speaks through its answer. */
export function latestChecks(view: PublicView, answer: Written): Checked[] {
  const latest = new Map<string, Checked>();
  for (const turn of turnsOf(view, ({ seat }) => seat !== answer.turn.seat)) {
    const check = turn.reply?.reading?.check;
    const seen = check && isReadable(check) && textSeenBy(view, turn);
    if (seen) latest.set(turn.seat, { turn, check, seen });
  }
  const place = ({ turn }: Checked): number => view.setup.seats.findIndex(({ key }) => key === turn.seat);
  return [...latest.values()].sort((a, b) => place(a) - place(b));
}

function isCorrected(words: string, corrections: readonly StatementCorrection[]): boolean {
  const figures = valuesIn(words);
  return corrections.some(
    ({ figure, words: faulted }) =>
      (figure && figures.has(figureValue(figure.from)) && !figures.has(figureValue(figure.to))) ||
      (faulted && !figure && (holds(words, faulted) || holds(faulted, words))),
  );
}

export function pointsOf(
  view: PublicView,
  answer: Written,
  checks: readonly Checked[],
  corrections: readonly StatementCorrection[],
): Point[] {
  const points = new Map(answer.points.map((text): [string, Point] => [folded(text), { text, stances: [] }]));
  for (const { turn, check, seen } of checks) {
    const { seat } = turn;
    const own = turnsOf(view, (each) => each.seat === seat && (each.kind === "opening" || each.kind === "review"));
    const hasSaid = finderIn(own.map(({ reply }) => reply?.text ?? "").join("\n"));
    const says = (words: string, point: string): boolean =>
      folded(words).length >= LEAST_QUOTATION &&
      hasSaid(words) &&
      [...valuesIn(point)].every((value) => valuesIn(words).has(value)) &&
      ![words, point].some((text) => isCorrected(text, corrections));

    for (const [index, text] of seen.points.entries()) {
      const { verdict = "UNSURE", words } = check.verdicts.find(({ point }) => point === index + 1) ?? {};
      const key = folded(text);
      if (verdict === "DISAGREE" && !points.has(key)) points.set(key, { text, stances: [], revised: true });
      const point = points.get(key);
      if (!point || point.stances.some((stance) => stance.seat === seat)) continue;
      if (verdict === "DISAGREE") point.stances.push({ seat, stance: "disputed", words });
      else if (point.revised) continue;
      else if (verdict === "UNSURE") point.stances.push({ seat, stance: "unsure", words });
      else
        point.stances.push(words && says(words, text) ? { seat, stance: "said", words } : { seat, stance: "accepted" });
    }
  }
  return [...points.values()];
}

export function errorsOf(answer: Written, checks: readonly Checked[]): NamedError[] {
  return checks.flatMap(({ turn, check, seen }) =>
    check.errors.map(({ words, right }) => {
      const isKept = words ? holds(answer.text, words) : false;
      return { seat: turn.seat, words, right, ...(seen.text !== answer.text && !isKept ? { revised: true } : {}) };
    }),
  );
}
