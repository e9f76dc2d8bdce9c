import { paragraphs } from "../../../../base/text.js";
import { rulingWord } from "../../ledger.js";
import { standingTurn } from "../../procedure.js";
import { quote } from "../../prompt.js";
import { participant } from "../../setup.js";
import { actsOf, type Turn, type View } from "../../state.js";
import { mendsOf } from "./mends.js";
import { standingOf } from "./standing.js";
import { itemsOf, type Lettered, seatsOf, statementsOf, versionsOf } from "./statements.js";

/** The same bytes whatever the chair said, and whatever it did or did not recall. */
export const WITHHELD_MARKER = "[The chair's statement is WITHHELD: the chair may draw on private notes.]";

/** Quoted material, to be shortened alike if the whole does not fit. */
export interface Quotation {
  title: string;
  text: string;
  /** It is what the turn is about, so it is shortened only when shortening the rest is not enough. */
  keep?: boolean;
}

export const quoteAll = (quotations: readonly Quotation[], cap: number, keptCap = cap): string =>
  paragraphs(...quotations.map(({ title, text, keep }) => quote(title, text, keep ? keptCap : cap)));

/** Each reviewer starts from a different place, so that no statement always has the lead. */
function rotated<T>(view: View, reviewer: string, things: readonly T[]): T[] {
  const by = seatsOf(view).findIndex(({ key }) => key === reviewer) % Math.max(1, things.length);
  return [...things.slice(by), ...things.slice(0, by)];
}

/** How a docket refers to a seat: by its statement's letter, unless the table shows names. */
function authorOf(view: View, statements: readonly Lettered[], seat: string): string {
  if (!view.setup.anonymous) return participant(view.setup, seat).name;
  const letter = statements.find((statement) => statement.seat === seat)?.letter;
  return letter ? `the author of ${letter}` : "a seat with no statement";
}

export function quotedStatements(view: View, reviewer: string, except?: string): Quotation[] {
  const statements = rotated(view, reviewer, statementsOf(view))
    .filter(({ letter }) => letter !== except)
    .map(({ letter, seat, text, turn }) => {
      const by = view.setup.anonymous ? "" : `, by ${participant(view.setup, seat).name}`;
      const amendment = turn.startsWith("review/") ? " (an amendment that the operator accepted)" : "";
      const cut = view.turns.get(turn)?.reply?.cut ? " (cut short by a length cap)" : "";
      return { title: `Statement ${letter}${by}${amendment}${cut}`, text };
    });
  const versions = versionsOf(view);
  const motion = versions
    .slice(1)
    .slice(-1)
    .map(({ text }) => ({ title: `The motion as it now stands, version ${versions.length}`, text }));
  return [...statements, ...motion];
}

/** Each seat's latest review up to the given pass, then everything the operator has said. */
export function quotedDebate(view: View, reviewer: string, lastPass: number): Quotation[] {
  const statements = statementsOf(view);
  const author = (seat: string): string => authorOf(view, statements, seat);
  const latestReview = (seat: string): Turn | undefined =>
    Array.from({ length: lastPass }, (_, index) => standingTurn(view, "review", index + 1, seat)).findLast(
      (turn) => turn?.reply,
    );

  const reviews = rotated(view, reviewer, seatsOf(view)).flatMap(({ key }) => {
    const turn = latestReview(key);
    return turn?.reply ? [{ title: `Review by ${author(key)}, pass ${turn.pass}`, text: turn.reply.text }] : [];
  });
  return [...reviews, ...quotedRulings(view)];
}

/** The figures that the reviews replace, which a long review makes easy to miss. */
export function quotedCorrections(view: View): Quotation[] {
  return standingOf(view).statements.flatMap(({ letter, corrections }) => {
    const lines = mendsOf(corrections).map(({ from, to, isFigure }) =>
      isFigure ? `${to}, not ${from}` : `"${from}": ${to}`,
    );
    return lines.length > 0
      ? [{ title: `What the reviews correct in statement ${letter}`, text: lines.join("\n") }]
      : [];
  });
}

export function quotedSlips(subject: string, turn: Turn | undefined): Quotation[] {
  const lines = turn?.reply?.reading?.slips?.map(({ sum, right }) => `"${sum}" is wrong: it comes to ${right}.`);
  return lines ? [{ title: `What a calculator finds in ${subject}`, text: lines.join("\n") }] : [];
}

/** Everything that the operator has ruled and said. */
export function quotedRulings(view: View): Quotation[] {
  const statements = statementsOf(view);
  const author = (seat: string): string => authorOf(view, statements, seat);
  const rulings = itemsOf(view)
    .filter((item) => item.ruling)
    .flatMap((item) => [
      {
        title: `Item ${item.id}, ${item.kind} by ${author(item.seat)}, which the operator ${rulingWord(item)}`,
        text: item.text,
      },
      // Public wording is on the docket already, as a statement or as the motion.
      ...(item.ruling?.wording && item.ruling.label === "private"
        ? [{ title: `The wording in which the operator accepted item ${item.id}`, text: item.ruling.wording }]
        : []),
      ...(item.ruling?.note ? [{ title: `The operator's words on item ${item.id}`, text: item.ruling.note }] : []),
    ]);
  const remarks = actsOf(view, "remarked", "released").flatMap((act) => {
    if (act.type === "remarked") return [{ title: "A note from the operator", text: act.text }];
    return act.as === "remark" ? [{ title: "From the chair, released by the operator", text: act.text }] : [];
  });
  return [...rulings, ...remarks];
}
