import { paragraphs } from "../../../../base/text.js";
import type { Prompt } from "../../events.js";
import { standingTurn } from "../../procedure.js";
import type { Participant } from "../../setup.js";
import { citedPassages } from "../../sources/citations.js";
import { unseenRule } from "../../sources/quote.js";
import { type PublicView, type Turn, turnsOf } from "../../state.js";
import { checkForm, checkSchema } from "./check.js";
import {
  type Quotation,
  quotedCorrections,
  quotedDebate,
  quotedRulings,
  quotedSlips,
  quotedStatements,
} from "./docket.js";
import { type Draft, MOST_POINTS, POINTS_LINE, UNCHANGED } from "./draft.js";
import { textsOf, type Written } from "./editions.js";
import { laterPrompt } from "./prompts.js";
import { bestStatement, resultToKeep } from "./results.js";
import { dissentersOf, ranked, standingOf } from "./standing.js";
import { currentPass, openingOf } from "./statements.js";

const FORM = [
  "Reply in two parts, in this order, and write nothing else.",
  "First the answer itself: in the question's language, in Markdown, with its reasons. Start with its conclusion, " +
    "unless that must be worked out: then give every step of the working, and the conclusion after it. Its reader " +
    "has seen only the question, so never mention statements, letters, reviews or seats.",
  `Second, at the very end, the line ${POINTS_LINE}, and under it a numbered list of up to ${MOST_POINTS} ` +
    "short claims that the answer rests on, the contested ones first. Each states one fact or figure. Three are " +
    "often enough.",
].join("\n");

const numbered = ({ points }: Draft): string => points.map((point, index) => `${index + 1}. ${point}`).join("\n");

function quotedDraft(title: string, draft: Draft): Quotation[] {
  const points = draft.points.length > 0 ? [{ title: "Its numbered points", text: numbered(draft), keep: true }] : [];
  return [{ title, text: draft.text, keep: true }, ...points];
}

/** A merge can be worse than its best input, so the writer mends one statement rather than blend them all. */
export function synthesisPrompt(view: PublicView, seat: Participant): Prompt {
  const { statements } = standingOf(view);
  const kept = resultToKeep(view, seat.key);
  const own = statements.filter((statement) => statement.seat === seat.key);
  const { letter = "", text = "", turn = "" } = ranked(own).best ?? bestStatement(view) ?? {};
  // Only its own: a small writer takes a figure from anywhere for the result.
  const slips = quotedSlips("the text to mend", view.turns.get(turn));
  const reviewed = currentPass(view) > 0;
  const task = [
    "You now write the table's one answer to the question. This is no review: do not describe or compare anything. " +
      "Write out the text to mend in full, word for word, with its figures, tables and code, and make only these changes:",
    reviewed && "- Where a review rightly corrects it, put the right words, figure or code in place of the wrong.",
    slips.length > 0 &&
      "- Put in the calculator's figure for each wrong sum, and work out again all that follows from it.",
    reviewed && "- Adopt an amendment if it is right, with its code and tests.",
    "- Add what the other statements rightly add, such as a step, a warning, a template or a test.",
    unseenRule(view, statements),
    "- Follow any ruling or note from the operator.",
    !kept &&
      "- Change its conclusion only for an error that you can name. Where the statements truly disagree, give both sides.",
  ];
  // It comes last, because a small model that has just read the reviews writes one more.
  const start = { title: `The text to mend, which is statement ${letter}`, text, keep: true };
  return laterPrompt(view, seat, {
    kind: "synthesis",
    statements: quotedStatements(view, seat.key, letter),
    debate: [...quotedDebate(view, seat.key, currentPass(view)), start, ...quotedCorrections(view), ...slips],
    task: paragraphs(
      task.filter(Boolean).join("\n"),
      FORM,
      kept && `The answer's result must be ${kept}: most seats reached that alone, and no review corrects it.`,
    ),
  });
}

export function checkPrompt(view: PublicView, seat: Participant): Prompt {
  const answer = textsOf(view).at(-1) ?? { text: "", points: [] };
  const reviewed = turnsOf(view, (turn) => turn.seat === seat.key && turn.kind === "review" && Boolean(turn.reply)).at(
    -1,
  );
  const own = {
    "Your own opening": openingOf(view, seat.key),
    "Your own review": reviewed && standingTurn(view, "review", reviewed.pass, seat.key),
  };
  const dissented = dissentersOf(view).some((position) => position.seat === seat.key);
  const task =
    "Check the answer above, which another seat wrote. Agreeing is no help unless it is right: compare each figure " +
    "with your own, work it out again where they differ, and read any code for faults.";
  const cited = citedPassages(answer.text, view.setup.files).map(({ source, text }) => ({
    title: `From source [${source}], where the answer cites it`,
    text,
  }));
  return laterPrompt(view, seat, {
    kind: "check",
    alone: true,
    statements: Object.entries(own).flatMap(([title, turn]) => (turn?.reply ? [{ title, text: turn.reply.text }] : [])),
    debate: [...quotedRulings(view), ...cited, ...quotedDraft("The answer to check", answer)],
    task: paragraphs(
      task,
      cited.length > 0 && "Check that each source says what the answer cites it for.",
      checkForm(seat, answer.points.length, dissented),
    ),
    schema: checkSchema(answer.points.length, dissented),
  });
}

export function revisionPrompt(view: PublicView, seat: Participant, draft: Written, checks: readonly Turn[]): Prompt {
  const faults = checks.map(({ reply }, index) => {
    const { verdicts = [], errors = [] } = reply?.reading?.check ?? {};
    const lines = [
      ...verdicts.flatMap(({ point, verdict, words = "" }) =>
        verdict === "DISAGREE" ? [`Disputes "${draft.points[point - 1]}": ${words}`] : [],
      ),
      ...errors.map(({ words, right }) => `Error${words && ` in "${words}"`}: ${right}`),
    ];
    return { title: `Check ${index + 1}`, text: lines.join("\n") };
  });
  const task =
    "Other seats have checked your answer. Weigh each fault on its merits: a checker can be wrong. If none is right, " +
    `reply with the one word ${UNCHANGED}. Otherwise write the whole answer again, with those faults mended and all ` +
    "else word for word as it was.";
  return laterPrompt(view, seat, {
    kind: "revision",
    alone: true,
    statements: quotedRulings(view),
    debate: [...quotedDraft("Your answer", draft), ...faults, ...quotedSlips("your answer", draft.turn)],
    task: paragraphs(task, FORM),
  });
}
