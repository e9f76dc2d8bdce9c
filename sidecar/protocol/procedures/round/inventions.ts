import type { Outcome } from "../../events.js";
import { joined, linesOf } from "../../fences.js";
import { folded } from "../../reply.js";
import { participant } from "../../setup.js";
import type { Source } from "../../sources/source.js";
import { actsOf, turnsOf, type View } from "../../state.js";
import type { ChairDraft } from "./chair-draft.js";

const MOST_FLAGS = 20;
/** Checking stops after this many distinct finds, so that a flood of names cannot hold up the minutes. */
const MOST_CHECKS = 300;
const LEAST_QUOTED_WORDS = 3;

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";
const DAY = "\\d{1,2}(?:st|nd|rd|th)?";
const DATE = new RegExp(
  `\\b(?:\\d{4}-\\d\\d-\\d\\d|\\d\\d?[/.]\\d\\d?[/.]\\d{2,4}|(?:${DAY} (?:of )?${MONTH}|${MONTH}\\.? ${DAY})(?:,? \\d{4})?|` +
    `${MONTH} \\d{4}|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\\b`,
  "g",
);
const COUNT = "(?:\\d\\d?|one|two|three|four|five|six|seven|eight|nine)";
const VOTE = new RegExp(
  `\\b(?:(?:vot(?:e|ed|es)|passed|carried|approved|adopted)\\b[^.\\d\\n]{0,24}${COUNT} ?(?:[-–:]|to) ?\\d\\d?|\\d\\d? ?[-–] ?\\d\\d? (?:vote|majority|in favou?r)|` +
    `${COUNT} (?:votes?|(?:out )?of ${COUNT} (?:seats|models|members))|voted|by a vote)\\b`,
  "gi",
);
const UNANIMITY =
  /\b(?:unanimous(?:ly)?|(?:all|every) (?:\w{1,9} )?(?:seats?|models?|members?) (?:agree[ds]?|support(?:ed|s)?)|everyone agree[ds]|no (?:objections?|dissent))\b/gi;
const FIGURE = /(?<![\p{L}\d.,])\d[\d,]{0,20}(?:\.\d{1,12})?/gu;
const NAME_WORD = "\\p{Lu}\\p{Ll}\\p{L}{1,30}";
const FURTHER_WORD = "(?: \\p{Lu}\\p{Ll}\\p{L}{0,30})";
/** A capital inside a sentence, capitalised words together, or a word that opens a sentence as someone who acts. */
const NAME = new RegExp(
  `(?<=[\\p{Ll},] )${NAME_WORD}${FURTHER_WORD}{0,4}|(?<!\\p{L})(?!The |This |That |They |You |Use )${NAME_WORD}` +
    `(?:${FURTHER_WORD}{1,4}|(?= (?:will|said|agreed|owns|volunteered)\\b))`,
  "gu",
);
const PROTOCOL_WORDS = "statement statements operator chair seat seats round table recommendation option item motion";

/** Where more than this share of the words inside sentences have a capital, as in German, a capital marks no name. */
const NOUN_CAPITALS = 0.18;

export interface Action {
  action: string;
  /** `UNASSIGNED` unless a quotation from the record supports the owner. */
  owner: string;
  quotation?: string;
}

function capitalisesNouns(text: string): boolean {
  // Led by the space, the pattern is tried once a word and not once a letter.
  const initials = text.slice(0, 20_000).match(/ (?<=[\p{Ll},] )\p{L}(?=\p{Ll})/gu) ?? [];
  const capitals = initials.filter((initial) => /\p{Lu}/u.test(initial));
  return initials.length >= 20 && capitals.length > initials.length * NOUN_CAPITALS;
}

/** What the chair's minutes are checked against: everything in the round but the chair's own words. */
export interface Evidence {
  holds(words: string): boolean;
  said(name: string, words: string): boolean;
  /** In the round's language, a capital inside a sentence marks a name. */
  capitalsAreNames(): boolean;
}

/** It goes through the round's texts only when first asked, since a round's end waits for it. */
export function evidenceOf(view: View): Evidence {
  const { setup } = view;
  const turns = turnsOf(
    view,
    (turn) => (turn.seat !== setup.chair || turn.kind === "synthesis") && turn.reply !== undefined,
  );
  const confided = view.audience === "operator" ? [...view.chairFiles, ...view.passages] : [];
  const texts = [
    PROTOCOL_WORDS,
    setup.agenda,
    ...setup.options,
    ...setup.seats.map(({ name }) => name),
    ...setup.thread.flatMap(({ question, decree }) => [question, decree]),
    ...[...setup.files, ...confided, ...actsOf(view, "remarked")].map(readableOf),
    ...actsOf(view, "ruled").flatMap(({ note = "", wording = "" }) => [note, wording]),
    ...turns.map((turn) => turn.reply?.text ?? ""),
  ];
  const key = (words: string): string => ` ${folded(words.replace(/(?<=\d),(?=\d{3})/g, ""))} `;
  const keys: string[] = [];
  return {
    capitalsAreNames: () => !capitalisesNouns([setup.agenda, ...turns.map(({ reply }) => reply?.text)].join("\n")),
    holds(words) {
      const sought = key(words);
      return texts.some((text, at) => {
        keys[at] ??= key(text);
        return keys[at].includes(sought);
      });
    },
    said: (name, words) =>
      turns.some(
        (turn) =>
          key(participant(setup, turn.seat).name) === key(name) && key(turn.reply?.text ?? "").includes(key(words)),
      ),
  };
}

/** An owner stands only on words that the record holds, and that either name the owner or are the owner's own. */
export function checkActions(draft: ChairDraft, evidence: Evidence): Action[] {
  return draft.actions.map(({ action, owner = "", quotation = "" }, index) => {
    const words = folded(quotation);
    const quoted = index < MOST_CHECKS && words.split(" ").length >= LEAST_QUOTED_WORDS && evidence.holds(quotation);
    const supported =
      quoted &&
      folded(owner) !== "" &&
      (` ${words} `.includes(` ${folded(owner)} `) || evidence.said(owner, quotation));
    return supported ? { action, owner, quotation } : { action, owner: "UNASSIGNED" };
  });
}

/** The names, dates, votes and figures in the chair's words that the record does not hold. */
export function inventionsIn(draft: ChairDraft, evidence: Evidence, outcome: Outcome): string[] {
  const owners = draft.actions.flatMap(({ owner }) => (owner && !/^unassigned$/i.test(owner) ? [owner] : []));
  let words = [
    draft.recommendation,
    ...draft.agreement,
    ...draft.questions,
    ...draft.actions.map(({ action }) => action),
  ]
    .map((part) => joined(linesOf(part).filter(({ code }) => !code)))
    .join("\n")
    .replace(/^ {0,8}(?:\d+[.)] |#.*)/gm, "");
  const finds = new Map(owners.map((owner) => [owner, "name"]));
  const patterns: [string, RegExp][] = [
    ["date", DATE],
    ["vote", VOTE],
    ["figure", FIGURE],
    ["name", NAME],
  ];
  for (const [kind, pattern] of patterns) {
    if (kind === "name" && (words.search(pattern) < 0 || !evidence.capitalsAreNames())) continue;
    // What one pattern finds is taken out, so that a date is not flagged again as two figures and a name.
    words = words.replace(pattern, (found) => {
      if (finds.size < MOST_CHECKS) finds.set(found.replace(/,$/, ""), kind);
      return "~";
    });
  }
  const isHeld = (found: string, kind: string): boolean =>
    evidence.holds(found) || (kind === "name" && found.split(" ").every(evidence.holds));
  const flags = [...finds]
    .filter(([found, kind]) => !isHeld(found, kind))
    .map(([found, kind]) => `The ${kind} "${found}" is not in the record.`);
  const claims = outcome === "CONSENSUS" ? [] : [...new Set(words.match(UNANIMITY))];
  const all = [
    ...claims.map((claim) => `The vote "${claim}" is not in the record: the outcome is ${outcome}.`),
    ...flags,
  ];
  return all.length > MOST_FLAGS ? [...all.slice(0, MOST_FLAGS), `And ${all.length - MOST_FLAGS} more.`] : all;
}

/** What any seat can have read of a text: of one far too long for them all, only its ranked passages. */
function readableOf({ text, ranking }: Pick<Source, "text" | "ranking">): string {
  const ranked = ranking?.map((span) => text.slice(...span)).join("\n");
  return ranked !== undefined && text.length > 2 * ranked.length ? ranked : text;
}
