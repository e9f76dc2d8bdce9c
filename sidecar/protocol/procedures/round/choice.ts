import type { Reading } from "../../events.js";
import { type Line, openingLines, unmarked } from "../../opening-lines.js";
import { folded, wordsIn } from "../../reply.js";
import { readVote, type Vote } from "../../vote.js";
import { AND, BECAUSE, OR } from "../../vote-words.js";

type Choice = NonNullable<Reading["choice"]>;

const LABEL =
  /^(?:(?:my |final )?(?:choice|vote|ballot|answer|wahl|choix|elección|escolha|scelta|keuze|выбор|选择|選択)(?: is)?(?:\s*[:=–—]\s*|\s*-\s+|$| (?=\d))|I (?:choose|vote for) )/i;
const NUMBER = /^[[(]?(option |no\. ?|#)?[[(]?(\d{1,3})(?!\d)/;
/** What may part a choice from the words after it. In "2.5", "2-3", "2:30" and "2%" nothing does. */
const BREAK = new RegExp(
  String.raw`^(?:["”»'\])]*(?:$|[.,:;!](?: |$|(?=\p{L}))|。| ?[—–](?!\d)| - | ?(?=[("“«[])| (?=${BECAUSE}))|[\])] )\s*`,
  "u",
);
const OPENING_MARKS = /^["“„«'([]+\s*/;
const ALTERNATIVE = new RegExp(String.raw`^(?:${OR}|/|(?:no,? )?wait\b|actually\b)`, "u");
const ADDITION = new RegExp(String.raw`^(?:${AND}|[&+])\s*`, "u");

/** Signs count: C, C++ and C# are three options. */
const keyOf = (words: string): string => unmarked(words).toLowerCase().replace(/\.$/, "");

/** One way to read a line: the option, and the words left after naming it. */
interface Naming {
  choice: number;
  rest: string;
}

const afterBreak = (text: string): string | undefined => {
  const gap = BREAK.exec(text)?.[0];
  return gap === undefined ? undefined : text.slice(gap.length);
};

/** The longest options whose own words begin the text. There are several only if they are spelt alike. */
function byWords(text: string, keys: readonly string[]): Naming[] {
  const found = keys.flatMap((key, index) => {
    const from = [text, text.replace(OPENING_MARKS, "")].find((words) => key && words.startsWith(key));
    const tail = from?.slice(key.length);
    return tail === undefined || /^[\p{L}\p{N}]/u.test(tail) ? [] : [{ choice: index + 1, rest: tail, key }];
  });
  const longest = Math.max(...found.map(({ key }) => key.length));
  return found.filter(({ key }) => key.length === longest);
}

/** True if the words after a choice go on to name a different one, or leave it open. */
function namesAnother({ choice, rest }: Naming, keys: readonly string[]): boolean {
  const named = byWords(rest, keys);
  const echo = named.find((other) => other.choice === choice);
  if (echo) return namesAnother({ choice, rest: afterBreak(echo.rest) ?? echo.rest.trim() }, keys);
  const next = rest.replace(OPENING_MARKS, "");
  const added = next.replace(ADDITION, "");
  const [lead, , digits] = NUMBER.exec(added) ?? [];
  const otherNumber = lead && Number(digits) !== choice && !/^ (?!(?:or|and) )\p{L}/u.test(added.slice(lead.length));
  return named.length > 0 || ALTERNATIVE.test(next) || Boolean(otherNumber) || byWords(added, keys).length > 0;
}

function byNumber(text: string, keys: readonly string[]): Naming[] {
  const [lead, , digits] = NUMBER.exec(text) ?? [];
  const choice = Number(digits);
  if (!lead || choice < 1 || choice > keys.length) return [];
  const tail = text.slice(lead.length);
  const echoes = tail.startsWith(" ") && byWords(tail.slice(1), keys).some((named) => named.choice === choice);
  const rest = echoes ? tail.slice(1) : afterBreak(tail);
  return rest === undefined ? [] : [{ choice, rest }];
}

/** The one option that a line names, by its own words or its number. Where those two differ, it names none. */
function choiceIn({ written, labelled }: Line, keys: readonly string[]): Choice | undefined {
  const text = written.toLowerCase();
  const worded = byWords(text, keys).flatMap(({ choice, rest: tail }) => {
    const rest = afterBreak(tail);
    return rest === undefined ? [] : [{ choice, rest }];
  });
  const namings = [...worded, ...byNumber(text, keys)];
  if (namings.length === 0) return /^\W*abstain(?: ?[^\s\p{L}?]| because|$)/u.test(text) ? "ABSTAIN" : undefined;

  const sound = namings.filter((naming) => !namesAnother(naming, keys));
  const [first] = sound;
  if (!first || sound.some(({ choice }) => choice !== first.choice)) return undefined;
  // "Yes, with some changes" may be a loose spelling of the option "Yes, with changes".
  const words = folded(text).split(" ");
  const own = folded(keys[first.choice - 1] ?? "").split(" ").length;
  const start = `${words.slice(0, worded.length > 0 ? own + 1 : 2).join(" ")} `;
  const isLoose = (key: string, index: number): boolean =>
    index + 1 !== first.choice && `${folded(key)} `.startsWith(start);
  const isExact = first.rest === "" || byWords(first.rest, keys).some(({ rest }) => afterBreak(rest) === "");
  if (!isExact && keys.some(isLoose)) return undefined;
  return labelled || isExact ? first.choice : undefined;
}

/** Every labelled line must make the same choice. With none, the first line counts unless another makes a different one. */
function readProse(reply: string, keys: readonly string[]): Choice {
  const lines = openingLines(reply, LABEL);
  const labelled = lines.some((line) => line.labelled);
  const choices = lines.flatMap((line, index) => {
    const choice = choiceIn(line, keys);
    const counts = labelled ? line.labelled || (index === 0 && choice) : index === 0 || choice;
    return counts ? [choice] : [];
  });
  return (new Set(choices).size === 1 && choices[0]) || "UNREADABLE";
}

/** Reads a ballot. Only a plain choice counts: one number, one option's own words, or ABSTAIN. */
export function readChoice(options: readonly string[], raw: string): Vote {
  const keys = options.map(keyOf);
  return readVote(raw, {
    prose: (reply) => ({ choice: readProse(reply, keys) }),
    fields({ choice, ...others }) {
      const given = wordsIn(choice).join(", ");
      // The schema holds this field to a number, even where an option is spelt as another's number.
      const isAlsoOption = /^\d+$/.test(given) && Number(given) <= keys.length && keys.includes(given);
      const lead = `CHOICE: ${isAlsoOption ? "option " : ""}${given}`;
      return { text: [lead, ...wordsIn(others)].join("\n\n"), reading: { choice: readProse(lead, keys) } };
    },
    unreadable: { choice: "UNREADABLE" },
  });
}
