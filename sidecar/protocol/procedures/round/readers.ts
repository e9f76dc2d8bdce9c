// What code makes of each kind of reply in a round.
import { paragraphs } from "../../../../base/text.js";
import { readDisposition } from "../../disposition.js";
import { linesOf } from "../../fences.js";
import { differInUnit } from "../../figures.js";
import { readResult } from "../../final-answer.js";
import type { Procedure } from "../../procedure.js";
import { holds } from "../../quotation.js";
import { jsonReply } from "../../reply.js";
import { hasFirstRules } from "../../setup.js";
import type { Turn, View } from "../../state.js";
import { type Slip, slipsIn } from "../../sums.js";
import { draftProse } from "./chair-draft.js";
import { readCheck } from "./check.js";
import { readChoice } from "./choice.js";
import { readRemarks, remarkLines } from "./corrections.js";
import { splitDraft } from "./draft.js";
import { hasWriter, textSeenBy } from "./editions.js";
import type { ROUND_KINDS } from "./kinds.js";
import { repeatedTurn } from "./repeats.js";
import { isSameResult, resultToKeep } from "./results.js";
import { statementsOf } from "./statements.js";
import { wordingIn } from "./wording.js";

type Read = ReturnType<Procedure["read"]>;

function readReview(view: View, turn: Turn, raw: string): Read {
  const lines = remarkLines(jsonReply(raw) ?? {});
  const { text, reading } = readDisposition(raw);
  const statements = statementsOf(view);
  const { agenda, form } = view.setup;
  const words = reading.reason ?? text;
  const amendsMotion = reading.disposition === "AMENDMENT" && form === "motion" && !hasFirstRules(view.setup);
  return {
    text: paragraphs(text, lines),
    reading: {
      ...reading,
      ...readRemarks(paragraphs(text, lines), statements, agenda),
      endorses: reading.endorses?.filter((letter) => statements.some((statement) => statement.letter === letter)),
      repeats: repeatedTurn(view, turn, words),
      wording: amendsMotion ? wordingIn(words) : undefined,
    },
  };
}

/** A sum that the question itself gives may be repeated in order to refute it. */
function slipsOf({ setup }: View, text: string): Slip[] | undefined {
  const slips = slipsIn(text).filter(({ sum }) => !holds(setup.agenda, sum));
  return slips.length > 0 ? slips : undefined;
}

function readOpening(view: View, _turn: Turn, raw: string): Read {
  if (view.setup.form === "ballot") return readChoice(view.setup.options, raw);
  if (!hasWriter(view)) return { text: raw.trim() };
  return { text: raw.trim(), reading: { result: readResult(raw, view.setup.agenda), slips: slipsOf(view, raw) } };
}

const hasCode = (markdown: string): boolean => linesOf(markdown).some(({ code }) => code);

/** A small writer copies the fence in which it was shown its text. Where no statement has code, that is all it is. */
const unfenced = (reply: string): string =>
  /^```(?:markdown|md)?\n((?:(?!```)[\s\S])*)\n```$/.exec(reply.trim())?.[1] ?? reply;

/** It may copy the title above that fence too, which means nothing to the answer's reader. */
const untitled = (reply: string): string =>
  reply.replace(/^[\s#*]*(?:here is )?the text to mend\b.{0,60}:\**[ \r]*\n(?=\s*\S)/i, "");

function readAnswer(view: View, turn: Turn, raw: string): Read {
  const withCode = statementsOf(view).map((statement) => hasCode(statement.text));
  const { text, points } = splitDraft(withCode.includes(true) ? untitled(raw) : unfenced(untitled(raw)));
  const lostCode = !hasCode(text) && !withCode.includes(false);
  const result = readResult(text, view.setup.agenda);
  const kept = view.audience === "public" ? resultToKeep(view, turn.seat) : undefined;
  const lostResult = kept && result && !isSameResult(kept, result) && !differInUnit(kept, result);
  return {
    text,
    reading: {
      points,
      result,
      slips: slipsOf(view, text),
      lost_code: lostCode || undefined,
      lost_result: lostResult || undefined,
    },
  };
}

const READERS: Record<string, Procedure["read"]> = {
  opening: readOpening,
  review: readReview,
  ballot: readOpening,
  synthesis: readAnswer,
  check(view, turn, raw) {
    const { text, check } = readCheck(raw.trim(), textSeenBy(view, turn)?.points.length ?? 0);
    return { text, reading: { check } };
  },
  revision: readAnswer,
  minutes: (_view, _turn, raw) => ({ text: draftProse(raw) }),
} satisfies Record<keyof typeof ROUND_KINDS, Procedure["read"]>;

export const read: Procedure["read"] = (view, turn, raw) => (READERS[turn.kind] ?? readOpening)(view, turn, raw);
