// The answer to a question, and the lines under it: who wrote and checked it, what is disputed, and what was corrected.
import { oneLine } from "../../../base/text.js";
import type { Answer, Checking } from "../../protocol/procedures/round/answer.js";
import { holdsToDraft } from "../../protocol/procedures/round/draft.js";
import { attemptsAt, draftOf, editionOf, hasWriter } from "../../protocol/procedures/round/editions.js";
import { fateOf, type Mend } from "../../protocol/procedures/round/mends.js";
import { isSameResult, resultsOf } from "../../protocol/procedures/round/results.js";
import type { Point } from "../../protocol/procedures/round/stances.js";
import type { PublicView, Turn } from "../../protocol/state.js";
import { listed, nameOf, namesOf, STANCE_WORDS } from "../labels.js";
import { shortLine } from "../markup.js";
import { type Block, list, type Section, section, text } from "../sections.js";
import { CUT_SHORT, correctionBlocks } from "../turns.js";

const NOT_AGAIN = " (revised since, not checked again)";
const LOST_RESULT = "changed the result that most seats reached";
const MOST_MENDS = 3;
const NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven"];

const few = (count: number, noun: string): string => `${NUMBERS[count] ?? count} ${noun}${count === 1 ? "" : "s"}`;

function checkedWords({ seats, done, revisedSince }: Checking): string {
  if (done.length === 0) return "not checked";
  return `checked by ${done.length} of ${seats.length}${revisedSince ? ", then revised" : ""}`;
}

function whyUnchecked({ setup }: PublicView, lacking: readonly Turn[]): string[] {
  const those = (test: (turn: Turn) => unknown): string =>
    namesOf(
      setup,
      lacking.filter(test).map(({ seat }) => seat),
    );
  const [unpaid, unread] = [those(({ failure }) => failure?.cause === "budget"), those(({ reply }) => reply)];
  const failed = lacking.filter(({ failure }) => failure && failure.cause !== "budget");
  return [
    ...(unpaid ? [`The cost cap left no room for a check by ${unpaid}.`] : []),
    ...(unread ? [`The check by ${unread} could not be read.`] : []),
    ...failed.map(({ seat, failure }) => `${nameOf(setup, seat)} could not check it. ${failure?.message}`),
  ];
}

function whyUnrevised({ setup }: PublicView, turn: Turn | undefined): string[] {
  if (!turn?.failure && !turn?.reply) return [];
  const name = nameOf(setup, turn.seat);
  if (turn.failure?.cause === "budget") return ["The cost cap left no room for a revision."];
  if (turn.failure) return [`${name} could not revise it. ${turn.failure.message}`];
  if (turn.reply?.reading?.lost_result) return [`Its revision ${LOST_RESULT}, so the draft stands.`];
  const wasCut = turn.reply?.cut && !holdsToDraft(turn.reply.text);
  return [wasCut ? `Its revision was ${CUT_SHORT}, so the draft stands.` : `${name} holds to its answer.`];
}

function whoDisputes({ setup }: PublicView, { points, errors }: Answer): string[] {
  const disputes = points.flatMap(({ stances }) => stances.filter(({ stance }) => stance === "disputed"));
  return [...new Set([...disputes, ...errors].map(({ seat }) => seat))].map((seat) => {
    const [disputed = 0, named = 0] = [disputes, errors].map((all) => all.filter((each) => each.seat === seat).length);
    const does = [disputed && `disputes ${few(disputed, "point")}`, named && `names ${few(named, "error")}`];
    return `${nameOf(setup, seat)} ${listed(does.filter((words) => typeof words === "string"))}.`;
  });
}

/** Why the writer is not the first choice, or why there is none. */
function failedWriters(view: PublicView): string[] {
  const { number } = editionOf(view);
  const attempts = hasWriter(view)
    ? attemptsAt(view, number).filter((turn) => turn !== draftOf(view, number)?.turn)
    : [];
  const unpaid = attempts.filter(({ failure }) => failure?.cause === "budget").map(({ seat }) => seat);
  const why = ({ seat, failure, reply }: Turn): string[] => {
    const name = nameOf(view.setup, seat);
    if (failure) return failure.cause === "budget" ? [] : [`${name} could not write the answer. ${failure.message}`];
    const { lost_code, lost_result } = reply?.reading ?? {};
    const lost = lost_code ? "left out the code" : lost_result ? LOST_RESULT : "held no answer";
    const fault = reply?.cut ? "was cut short" : lost;
    return reply ? [`A draft by ${name} ${fault}, and was set aside.`] : [];
  };
  return [
    ...(unpaid.length > 0 ? [`The cost cap left no room for ${namesOf(view.setup, unpaid)} to write the answer.`] : []),
    ...attempts.flatMap(why),
  ];
}

/** A review can back two statements whose results differ, so a difference is read from the openings themselves. */
function whoReached(view: PublicView, { result }: Answer): string[] {
  const results = resultsOf(view).map(({ figure, statements }) => {
    const seats = statements.map(({ seat }) => seat);
    return { figure, names: namesOf(view.setup, seats) };
  });
  if (results.length < 2) return [];
  const followed = results.slice(1).find(({ figure }) => result && isSameResult(figure, result));
  return [
    `Alone, ${results.map(({ names, figure }) => `${names} got ${figure}`).join("; ")}.`,
    ...(followed ? [`The answer follows ${followed.names}.`] : []),
  ];
}

/** The line under the answer. It always says how many checked it. */
export function bylineWords(view: PublicView, answer: Answer): string {
  const name = nameOf(view.setup, answer.writer);
  const { checking } = answer;
  const lead = {
    synthesis: `Written by ${name}, ${checking && checkedWords(checking)}.`,
    recommendation: `Written by ${name}, the chair, not checked.`,
    statement: `This is ${name}'s own answer, not checked.`,
  }[answer.source];
  return [
    lead,
    ...(answer.slips ?? []).map(({ sum, right }) => `⚠️ The sum “${sum}” is wrong: it comes to ${right}.`),
    ...whoReached(view, answer),
    ...whoDisputes(view, answer),
    ...whyUnrevised(view, checking?.unrevised),
    ...whyUnchecked(view, checking?.lacking ?? []),
    ...failedWriters(view),
  ].join(" ");
}

export function disputeBlocks(
  { setup }: PublicView,
  { points, errors, text: answer, source, corrections }: Answer,
): Block[] {
  const quote = (seat: string, on: string, words: string | undefined, revised?: boolean): Block => ({
    type: "quote",
    by: `${nameOf(setup, seat)}${on && `, on “${shortLine(on)}”`}${revised ? NOT_AGAIN : ""}`,
    text: words || "(It gave no reason.)",
    label: "public",
  });
  if (source === "statement") return correctionBlocks(setup, corrections);
  // A figure that the answer keeps is marked where it stands.
  const kept = fateOf(answer, corrections).kept.filter(({ isFigure }) => !isFigure);
  return [
    ...points.flatMap(({ text: point, stances, revised }) =>
      stances.flatMap(({ seat, stance, words }) => (stance === "disputed" ? [quote(seat, point, words, revised)] : [])),
    ),
    ...errors.map(({ seat, words, right, revised }) => quote(seat, words, right, revised)),
    ...kept.flatMap(({ seats: [seat = ""], from, to }) => quote(seat, from, to)),
  ];
}

export function correctedBlocks({ setup }: PublicView, { text: answer, source, corrections }: Answer): Block[] {
  const made = source === "statement" ? [] : fateOf(answer, corrections).made;
  const words = ({ from, to, isFigure, seats }: Mend): string => {
    const change = isFigure ? `${from} → ${to}` : `“${shortLine(from, 40)}” → ${shortLine(to, 60)}`;
    return `${change} (${seats.map((seat) => nameOf(setup, seat)).join(", ")})`;
  };
  const more = made.length > MOST_MENDS ? [`and ${made.length - MOST_MENDS} more`] : [];
  const shown = [...made.slice(0, MOST_MENDS).map(words), ...more];
  return made.length > 0 ? [text(`Corrected along the way: ${shown.join("; ")}`)] : [];
}

export function pointsSection({ setup }: PublicView, points: readonly Point[]): Section[] {
  const blocks = points.flatMap(({ text: words, marked: point = words, stances, revised }, index) => {
    const lines = stances.map(({ seat, stance, words }) => {
      const said = words && `: ${stance === "said" ? `“${oneLine(words)}”` : words}`;
      return `${nameOf(setup, seat)}, ${STANCE_WORDS[stance]}${said ?? ""}`;
    });
    const title: Block = { type: "heading", text: revised ? point + NOT_AGAIN : `${index + 1}. ${point}` };
    return [title, ...list(lines.length > 0 ? lines : ["Nobody has checked it in these words."])];
  });
  return section("Who says what, point by point", blocks, { folded: true, role: "points" });
}
