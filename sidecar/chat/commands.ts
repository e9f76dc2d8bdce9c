import { type Budget, DEPTHS, type Depth } from "../protocol/setup.js";
import { costCapIn } from "./money.js";
import { simplified } from "./phrases.js";

export type Ruling = "accept" | "reject" | "answer" | "defer";

type Bare =
  | "go"
  | "pause"
  | "stop"
  | "close"
  | "another_pass"
  | "minutes"
  | "status"
  | "help"
  | "wait"
  | "take_seat"
  | "leave_seat"
  | "remember_minutes"
  | "new_question"
  | "always_go"
  | "ask_first"
  | "back"
  | "revise"
  | "fetch"
  | "remove"
  | "remove_confirmed"
  /** These take up the words of the message before. */
  | "remember_it"
  | "ask_everyone"
  | "add_it"
  | "ask_without";

export type ChatCommand =
  | { type: Bare }
  /** Items are written as the record has them: "2" or "P1". */
  | { type: "rule"; ruling: Ruling; items: string[] | "all"; note?: string; chairOnly: boolean }
  /** `what` is "opening", "review", "minutes", "summons" or a private item; `text` is the operator's edit of it. */
  | { type: "release"; what?: string; text?: string }
  /** `seat` is a relay or the operator, who is to check as well. */
  | { type: "check"; seat?: string }
  /** Puts the question of a preflight again, at another depth. */
  | { type: "depth"; depth: Depth }
  | { type: "retry"; seat?: string }
  | { type: "go_without"; seat: string }
  | { type: "budget"; budget: Budget }
  /** Without text, it means the words of the message before. */
  | { type: "say"; text: string; seat?: string; chairOnly: boolean }
  | { type: "correct"; claim: number; text: string }
  | { type: "remember"; text: string }
  | { type: "new_topic"; text?: string }
  /** Returns to a question that another took the place of at its preflight. */
  | { type: "restore"; which: "first" | "previous" }
  | { type: "take_up"; round: string }
  | { type: "hand_off"; target?: string };

/** The names that a command can hold. With any other word in their place, the message is a question. */
export interface Names {
  seats: readonly { key: string; name: string }[];
  targets: readonly string[];
}

const BARE: readonly [Bare, RegExp][] = [
  ["go", /^(?:go(?: ahead| on)?|continue|resume|proceed)$/],
  ["pause", /^pause$/],
  ["stop", /^(?:stop|cancel)$/],
  ["close", /^close$/],
  ["another_pass", /^(?:another|one more) (?:review )?pass$/],
  ["minutes", /^(?:go to |write )?(?:the )?minutes$/],
  ["status", /^status ?\??$/],
  ["help", /^(?:help ?\??|\?)$/],
  ["wait", /^wait$/],
  ["take_seat", /^take (?:a|my) seat$/],
  ["leave_seat", /^leave(?: (?:my|the) seat)?$/],
  ["remember_minutes", /^remember (?:the )?minutes$/],
  ["new_question", /^(?:it is |it's )?(?:a )?new question$/],
  ["always_go", /^(?:always go|(?:(?:go|yes),? (?:and )?)?(?:don'?t|do not) ask(?: me)? again)$/],
  ["fetch", /^(?:(?:read|fetch) (?:the )?(?:link|page)s?|fetch|search(?: the web)?)$/],
  ["ask_first", /^(?:always )?ask (?:me )?first$/],
  ["ask_without", /^ask without it$/],
  ["back", /^(?:go )?back$/],
  ["revise", /^revise the (?:last )?answer(?: instead)?$/],
  ["remove", /^(?:remove|delete|erase)(?: (?:this|that|the))?(?: last)? (?:round|chat|question)$/],
  ["remove_confirmed", /^yes,? remove it$/],
  ["remember_it", /^remember (?:it|that|this)$/],
  ["ask_everyone", /^ask everyone$/],
];

/** Longer words before a colon are prose. The bound also keeps every pattern here quick. */
const LONGEST_HEAD = 200;
const MOST_COMMANDS = 100;
const CHAIR_ONLY = /,? \(?(?:for (?:the )?)?chair[ -]only\)?$/;
const CHAIR_ONLY_AROUND = /^\(?(?:for (?:the )?)?chair[ -]only\b[):,.]*|\(?\b(?:for (?:the )?)?chair[ -]only[).]*$/gi;
const ITEMS = String.raw`(?:(?:item|claim)s? )?(all|#?p?\d{1,4}(?:(?:,? and |, ?| )#?p?\d{1,4})*)`;
const RULE = new RegExp(`^(accept|reject|answer|defer) ${ITEMS}$`);
const BETWEEN_COMMANDS = /(?:[;,.] ?(?:and then |then |and )?| and then | then | and )(?=[a-oq-z]|p[a-z])/;

/**
 * The commands in a message, or undefined if any of it is something else, such as a question. Commands stand on lines
 * of their own or are joined by commas, "and" or "then". The words after a colon run on to the next command's line.
 */
export function readCommands(message: string, names: Names = { seats: [], targets: [] }): ChatCommand[] | undefined {
  const lines = message.trim().split(/\r\n|\r|\n/);
  const commands: ChatCommand[] = [];
  for (let at = 0; at < lines.length; ) {
    const line = lines[at++] ?? "";
    if (!line.trim()) continue;
    const read = readLine(line, names);
    const last = read?.at(-1);
    if (!read || !last || commands.length >= MOST_COMMANDS) return undefined;
    const colon = costCapIn(line) ? -1 : line.search(/[:：]/);
    if (colon < 0 && last.type !== "new_topic") {
      if (last.type === "remember" || last.type === "correct") return undefined;
      commands.push(...read);
      continue;
    }
    const end = last.type === "rule" ? nextCommandLine(lines, at, names) : endOfFreeText(lines, at);
    const words = [colon < 0 ? "" : line.slice(colon + 1), ...lines.slice(at, end)].join("\n").trim();
    const completed = withWords(last, words);
    if (!completed) return undefined;
    commands.push(...read.slice(0, -1), completed);
    at = end;
  }
  return commands.length > 0 ? commands : undefined;
}

function nextCommandLine(lines: readonly string[], from: number, names: Names): number {
  let at = from;
  while (at < lines.length && !readLine(lines[at] ?? "", names)) at++;
  return at;
}

/**
 * Free text may be pasted from a model, so no line of it is a command. The one exception is a last paragraph of just
 * "stop" or "pause": Open WebUI joins messages typed during a turn in that way, and those two can do no harm.
 */
function endOfFreeText(lines: readonly string[], from: number): number {
  const last = lines.length - 1;
  const halts = last > from && !lines[last - 1]?.trim() && /^\s*(?:stop|pause)$/i.test(lines[last] ?? "");
  return halts ? last : lines.length;
}

function withWords(command: ChatCommand, words: string): ChatCommand | undefined {
  switch (command.type) {
    case "rule": {
      const { text, chairOnly } = confided(words, command);
      return text ? { ...command, note: text, chairOnly } : { ...command, chairOnly };
    }
    case "say":
      return { ...command, ...confided(words, command) };
    case "release":
      // "Release: should we ship on Friday?" is a question. Naming what to release makes it an edit.
      if (!command.what && /[?？]$/.test(words)) return undefined;
      return words ? { ...command, text: words } : command;
    case "new_topic":
      return words ? { ...command, text: words } : command;
    case "correct":
    case "remember":
      return { ...command, text: words };
    default:
      return undefined;
  }
}

/** "For the chair only" counts before or after the words too, since missing it would send them to every seat. */
function confided(words: string, { chairOnly }: { chairOnly: boolean }): { text: string; chairOnly: boolean } {
  const text = words.replace(CHAIR_ONLY_AROUND, "").trim();
  return { text, chairOnly: chairOnly || text !== words };
}

function readLine(line: string, names: Names): ChatCommand[] | undefined {
  const [head = ""] = costCapIn(line) ? [line] : line.split(/[:：]/, 1);
  if (head.length > LONGEST_HEAD) return undefined;
  const words = tidy(head);
  const whole = readWords(words, names);
  if (whole) return [whole];
  const parts = words.split(BETWEEN_COMMANDS).map((part) => readWords(part.trim(), names));
  const wordsInTheMiddle = parts.slice(0, -1).some((part) => part && "text" in part);
  return parts.every((part) => part !== undefined) && !wordsInTheMiddle ? parts : undefined;
}

/** Takes off what a composer or a polite person puts around a command: bullets, emphasis, quotes, "please". */
function tidy(words: string): string {
  return simplified(words).replace(/^ ?(?:- |\/)?(?:please )?|(?:,? please)?[.! ]*$/g, "");
}

function readWords(words: string, names: Names): ChatCommand | undefined {
  const bare = BARE.find(([, pattern]) => pattern.test(words));
  if (bare) return { type: bare[0] };
  if (/^retry(?: (?:the )?chair)?$/.test(words)) return { type: "retry" };
  if (words === "remember") return { type: "remember", text: "" };
  if (/^(?:new topic|start over)$/.test(words)) return { type: "new_topic" };
  return readRulingOrSpeech(words, names) ?? readNumbered(words) ?? readNamed(words, names);
}

function readRulingOrSpeech(phrase: string, names: Names): ChatCommand | undefined {
  const chairOnly = CHAIR_ONLY.test(phrase);
  const words = phrase.replace(CHAIR_ONLY, "");
  if (words === "tell the chair") return { type: "say", text: "", chairOnly: true };
  if (words === "say" || words === "tell the seats") return { type: "say", text: "", chairOnly };
  const relayed = seatNamed(/^say (?:as|for) (.+)$/.exec(words)?.[1], names);
  if (relayed) return { type: "say", text: "", seat: relayed, chairOnly };
  const [, ruling, listed] = RULE.exec(words) ?? [];
  if (!ruling || !listed) return undefined;
  const items = listed === "all" ? "all" : [...new Set(listed.toUpperCase().match(/P?\d+/g))];
  return { type: "rule", ruling: ruling as Ruling, items, chairOnly };
}

function readNumbered(words: string): ChatCommand | undefined {
  const claim = /^correct (?:claim )?#?(\d{1,6})$/.exec(words)?.[1];
  if (claim) return { type: "correct", claim: Number(claim), text: "" };
  const cost = costCapIn(words);
  if (cost) return { type: "budget", budget: { cost } };
  const [, digits, thousands] = /^budget (\d{1,3}(?:[, ]\d{3}){1,2}|\d{1,9})(k)?(?: tokens)?$/.exec(words) ?? [];
  if (digits) return { type: "budget", budget: { tokens: Number(digits.replace(/\D/g, "")) * (thousands ? 1000 : 1) } };
  const [, amount, unit] = /^budget (\d{1,6}(?:\.\d{1,6})?) (turn|pass|cost)(?:e?s)?$/.exec(words) ?? [];
  if (unit)
    return {
      type: "budget",
      budget: { [unit === "cost" ? unit : unit === "turn" ? "turns" : "passes"]: Number(amount) },
    };
  const release = /^release(?: (?:the )?(?:chair's )?(opening|review|minutes|summons|p\d{1,4}))?$/.exec(words);
  if (!release) return undefined;
  return release[1] ? { type: "release", what: release[1].replace(/^p/, "P") } : { type: "release" };
}

function readNamed(words: string, names: Names): ChatCommand | undefined {
  const failed = seatNamed(/^(?:retry|try(?= .+ again$)) (.+?)(?: again)?$/.exec(words)?.[1], names);
  if (failed) return { type: "retry", seat: failed };
  const slow = seatNamed(/^(?:(?:go(?: on)?|continue|carry on) without|don'?t wait for) (.+)$/.exec(words)?.[1], names);
  if (slow) return { type: "go_without", seat: slow };
  if (/^(?:check (?:it |the answer )?again|re-?check)$/.test(words)) return { type: "check" };
  const checker = seatNamed(/^check (?:again )?with (.+)$/.exec(words)?.[1], names);
  if (checker) return { type: "check", seat: checker };
  const depth = DEPTHS.find((each) => [each, `make it ${each}`].includes(words));
  if (depth) return { type: "depth", depth };
  const round = /^take up (?:round )?([a-f\d]{8,40})$/.exec(words)?.[1];
  if (round) return { type: "take_up", round };
  const handOff = /^hand[ -]?off(?: (?:to )?(.+))?$/.exec(words);
  if (!handOff) return undefined;
  if (!handOff[1]) return { type: "hand_off" };
  const target = names.targets.find((each) => each.toLowerCase() === handOff[1]);
  return target ? { type: "hand_off", target } : undefined;
}

function seatNamed(word: string | undefined, { seats }: Names): string | undefined {
  const byKey = seats.find(({ key }) => key.toLowerCase() === word);
  return (byKey ?? seats.find(({ name }) => name.toLowerCase() === word))?.key;
}
