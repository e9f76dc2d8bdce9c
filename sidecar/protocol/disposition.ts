import { DISPOSITIONS, type Disposition, type Reading } from "./events.js";
import { leadingLetters } from "./letters.js";
import { type Line, openingLines } from "./opening-lines.js";
import { wordsIn } from "./reply.js";
import { readVote, type Vote } from "./vote.js";
import { BUT, NOT, OR } from "./vote-words.js";

const PREAMBLE_LINES = 2;
/** This many different dispositions in a row are the menu, echoed. */
const MENU_SIZE = 3;

/** What models write for a keyword when they shorten or translate it. */
const OTHER_WORDS: Partial<Record<Disposition, string>> = {
  SUPPORT: "UNTERSTÜTZUNG ZUSTIMMUNG SOUTIEN APOYO APOIO SOSTEGNO STEUN ПОДДЕРЖКА ПОДДЕРЖИВАЮ 支持",
  OBJECTION: "OBJECT EINSPRUCH EINWAND OBJECIÓN OBJEÇÃO OBIEZIONE BEZWAAR ВОЗРАЖЕНИЕ 反对 反對 異議",
  AMENDMENT: "ÄNDERUNGSANTRAG AMENDEMENT ENMIENDA EMENDA EMENDAMENTO ПОПРАВКА 修正案",
  "REQUEST FOR CLARIFICATION": "CLARIFICATION",
};
const MEANINGS = new Map(
  DISPOSITIONS.flatMap((meant) => [meant, ...(OTHER_WORDS[meant]?.split(" ") ?? [])].map((word) => [word, meant])),
);

const TOKEN = DISPOSITIONS.join("|");
const LEADING_TOKEN = new RegExp(`^(I )?(${[...MEANINGS.keys()].join("|")})(?![\\p{L}\\p{N}])`, "iu");
const ALTERNATIVE_TOKEN = new RegExp(`^\\s*(?:[/|]|,? ?${OR})\\s*(?:${TOKEN})\\b`, "iu");
const LATER_TOKEN = new RegExp(`(?<!(?:${NOT}|\\ban?|\\bwith|\\bone|\\bI) |["“'‘])\\b(?:${TOKEN})\\b`, "gu");
const MENU = new RegExp(`^(?:(?:${TOKEN})\\W{1,4}(?:or )?){2}(?:${TOKEN})`, "i");
const LABEL =
  /^(?:my |final |leading |overall )?(?:disposition|(?<=final )answer|verdict|position|vote|review|decision|stance|urteil|votum|posición|disposición|posição|posizione|позиция|вердикт|立场|结论)(?: is)?\s*(?:[:=–—-]\s*|$)/i;
const TARGETS_LABEL = /^(?:targets?|endorses?|supports|statements?|letters?)\s*:/i;
const TARGETS_FIELD = /^(?:targets?|endorse[sd]?|supports?|statements|letters)$/;
const REMARK = /^[^\p{L}\n]{0,8}(?:BEST|CORRECTION)\b.*\n?/gmu;
const QUALIFIER = new RegExp(`^[^\\p{L}\\p{N}]*${BUT}`, "iu");
const STANDS_ALONE = /^(?:\s*$|\s*[^\s\p{L}\p{N}'’?-]|\s+-|-\s)/u;
/** After a token in capitals, words that make it a stance rather than the start of a sentence. */
const STANCE_GOES_ON =
  /^ (?:to|on|against|about|regarding|with|but|because|the (?:motion|draft)|\p{Lu}|(?:for )?(?:[Ss]tatement|[A-Z]\b))/u;
/** A field of a form left empty, a question, or a sentence about the vote: "SUPPORT C is what C tells me to say". */
const NO_STANCE = /^\W*(?:none|n\/a|nil|keiner?|aucune?)\W*$|^[ A-Z,]*(?:\?| (?:is what|is not|would|was)\b)/;
/** A seat takes back what it has just written. "I withdraw my objection" is about an earlier pass, and is not this. */
const TAKES_BACK =
  /\b(?:I (?:retract|withdraw|take back) (?:that|this|it)(?! \p{L})|I take (?:that|it) back|[Ss]cratch that|[Aa]ctually,? no[.,!]|[Ww]ait,? no[.,!]|chang(?:e|ing) my (?:disposition|vote) to|I (?:meant|mean to say) (?:SUPPORT |[Ss]tatement )?[A-Z]\b|[Ii]ch (?:nehme|ziehe) das zurück|[Jj]e retire (?:cela|ça)|[Mm]e retracto)/u;

interface Stance {
  disposition: Disposition;
  rest: string;
  /** It is labelled or in capitals. */
  marked: boolean;
}

function stanceOf({ words, labelled }: Line): Stance | undefined {
  const [lead = "", speaker, token = ""] = LEADING_TOKEN.exec(words) ?? [];
  const disposition = MEANINGS.get(token.toUpperCase());
  const rest = words.slice(lead.length);
  const capitals = token === token.toUpperCase();
  const isKeyword = token.toUpperCase() === disposition;
  if (!disposition || NO_STANCE.test(rest.replace(/None|N\/A/, "none"))) return undefined;
  if (!capitals && (speaker || !(isKeyword || labelled))) return undefined;
  const marked = labelled || capitals;
  const named = disposition === "SUPPORT" && /^ (?:[Ss]tatements? )?[A-Z](?:$|[,.:]| and )/.test(rest);
  const goesOn = marked && (isKeyword ? STANCE_GOES_ON : /^ (?:\p{Ll}+ )?[A-Z]\b/u).test(rest);
  const takesAnyWords = labelled && capitals && isKeyword;
  return STANDS_ALONE.test(rest) || named || goesOn || takesAnyWords ? { disposition, rest, marked } : undefined;
}

/** How many lines from the start are the menu, echoed one entry to a line. */
function menuLength(lines: Line[]): number {
  const end = lines.findIndex((line, index) => stanceOf(line)?.disposition !== DISPOSITIONS[index] || !stanceOf(line));
  const length = end === -1 ? lines.length : end;
  return length >= MENU_SIZE && !leadingLetters(stanceOf(lines[0] as Line)?.rest ?? "").letters.length ? length : 0;
}

/** True if the line goes on to another disposition, as in "SUPPORT A… no, OBJECTION". */
function wavers({ disposition, rest }: Stance): boolean {
  const later = rest.replace(/\([^()]*\)/g, "").match(LATER_TOKEN) ?? [];
  return ALTERNATIVE_TOKEN.test(rest) || later.some((token) => token !== disposition);
}

/** True if a later SUPPORT names statements, and leaves out one that the first had named. */
function dropsLetter(first: Stance, later: Stance): boolean {
  const { letters } = leadingLetters(later.rest);
  return letters.length > 0 && leadingLetters(first.rest).letters.some((letter) => !letters.includes(letter));
}

/** The letters after each SUPPORT that begins a line, or under the first. */
function endorsed(stance: Stance, below: Line[]): string[] {
  const { letters } = leadingLetters(stance.rest);
  const next = below[0]?.words ?? "";
  if (letters.length === 0)
    return TARGETS_LABEL.test(next) ? leadingLetters(next.replace(TARGETS_LABEL, ":")).letters : [];
  const more = below.map(stanceOf).filter((other) => other?.marked && other.disposition === "SUPPORT");
  return [...new Set([...letters, ...more.flatMap((other) => leadingLetters(other?.rest ?? "").letters)])];
}

function readProse(reply: string): Reading {
  const lines = openingLines(reply, LABEL).filter(({ words }) => !MENU.test(words) && words.search(REMARK) < 0);
  let preamble = 0;
  for (let index = 0; index < lines.length && preamble <= PREAMBLE_LINES; index++) {
    index += menuLength(lines.slice(index));
    const line = lines[index];
    const stance = line && stanceOf(line);
    if (!line || !stance || (preamble > 0 && !stance.marked)) {
      preamble++;
      continue;
    }
    const { disposition } = stance;
    const below = lines.slice(index + 1);
    // A disposition that leads its reply outranks later ones, unless those are labelled as the verdict.
    const leads = line.labelled || (stance.marked && !/[\p{L}`~]/u.test(reply.slice(0, line.start)));
    const contradicts = (other: Line): boolean => {
      const later = stanceOf(other);
      if (TAKES_BACK.test(other.words)) return true;
      if (!later?.marked) return false;
      return later.disposition === disposition
        ? other.labelled && dropsLetter(stance, later)
        : other.labelled || !leads;
    };
    const taken = new Set([stance, ...below.map(stanceOf)].flatMap((one) => (one?.marked ? one.disposition : [])));
    if (taken.size >= MENU_SIZE && !line.labelled) break;
    if (wavers(stance) || TAKES_BACK.test(stance.rest) || below.some(contradicts)) break;
    const { after } = disposition === "SUPPORT" ? leadingLetters(stance.rest) : { after: stance.rest };
    const reason = /\p{L}/u.test(after) ? withoutToken(reply.slice(line.start), disposition) : reply.slice(line.end);
    return {
      disposition,
      endorses: disposition === "SUPPORT" ? endorsed(stance, below) : [],
      reason: reason.replace(REMARK, "").trim(),
      ...(QUALIFIER.test(after) ? { qualified: true } : {}),
    };
  }
  return { disposition: "UNCLASSIFIED" };
}

function withoutToken(words: string, disposition: Disposition): string {
  const lead = new RegExp(`^.{0,40}?${disposition.replaceAll(" ", "[ _]")}[*_\\]]*\\s?[:：.,–—-]+[*_]*`, "i");
  return words.replace(lead, "");
}

/** A JSON review as the prose it stands for. Only its own field gives the disposition. */
function readFields({ disposition, verdict, ...others }: Record<string, unknown>): Vote {
  const valuesWhere = (test: (key: string) => boolean): string[] =>
    Object.entries(others).flatMap(([key, value]) => (test(key) ? wordsIn(value) : []));
  const word = wordsIn(disposition ?? verdict).join(" ");
  const letters = /^support$/i.test(word) ? valuesWhere((key) => TARGETS_FIELD.test(key)).join(", ") : "";
  const lead = `${word} ${letters}`.trim();
  const reason = valuesWhere((key) => !TARGETS_FIELD.test(key) && !/^(?:best|corrections?)$/.test(key)).join("\n\n");
  const reading = readProse(lead);
  const read = reading.disposition !== "UNCLASSIFIED";
  return {
    text: [lead, reason].filter(Boolean).join("\n\n"),
    reading: read ? { ...reading, reason: [reading.reason, reason].filter(Boolean).join("\n\n") } : reading,
  };
}

/**
 * Reads the leading disposition of a review. What cannot be read is UNCLASSIFIED, never a guess. BEST and CORRECTION
 * lines stay in the text and are no part of the reason; the fields `best` and `corrections` are in neither.
 */
export const readDisposition = (raw: string): Vote =>
  readVote(raw, { prose: readProse, fields: readFields, unreadable: { disposition: "UNCLASSIFIED" } });
