import { Refusal } from "../../base/refusal.js";
import { isMarkedPrivate } from "../clerk/private-mark.js";
import { shortLine } from "../present/markup.js";
import type { RoundView } from "../present/view.js";
import {
  type Ask,
  askAboutPrivate,
  askAboutYes,
  askForAnswer,
  askWhatWasMeant,
  explainChoices,
  promiseToWait,
  replyToCourtesy,
  replyToThanks,
} from "./asks.js";
import { type Listed, readClause } from "./clauses.js";
import type { ChatCommand } from "./commands.js";
import type { Held } from "./held.js";
import { asksForTime, isBareNod } from "./holding.js";
import type { Link } from "./links.js";
import type { Words } from "./message.js";
import { waitsForRulings } from "./next-steps.js";
import { isQuestion } from "./open-items.js";
import { readPauseReply } from "./pause-reply.js";
import { aboutTheChat, asksWhatToDo, courtesyOf } from "./phrases.js";
import { nameOfSeat } from "./preflight.js";
import { agreesForGood, asksAboutPreflight, beginsWithYes, questionWantedBack } from "./preflight-words.js";
import { toBeRemembered } from "./private-words.js";
import { openerOf } from "./request.js";
import { onlyThanks } from "./thanks.js";

const SECOND_THOUGHT = /^\W*(?:(?:oh|oops|wait|sorry|actually|on second thoughts?|i(?:['’]ve)? changed my mind)\W+)+/i;

export interface Situation {
  view?: RoundView;
  /** How far the round had come in the reply that is being answered. */
  shown?: Link["shown"];
  held?: Held;
  mayRemember?: boolean;
}

/** Commands to carry out, a reply that changes nothing, or with neither, a question for the table. */
export interface Reading {
  commands?: ChatCommand[];
  ask?: Ask;
  /** Plain words for the head of the reply. */
  note?: string;
}

/** What a message that holds no command is meant to do. */
export function readPlainWords(message: Words, situation: Situation): Reading {
  const { view, held } = situation;
  const { text } = message;
  if (message.files?.length || openerOf(message, view).kind) return {};
  if (situation.mayRemember && toBeRemembered(text)) return { ask: askAboutPrivate(message, true) };
  const aside = readAside(message, situation) ?? (view?.status === "preflight" && readAtPreflight(message, view, held));
  if (aside) return aside;
  const courtesy = courtesyOf(text);
  const thanks = !courtesy && onlyThanks(text) && !isMarkedPrivate(text);
  const commands = takeUp(text, held) ?? readAsReply(text, situation);
  const mayBeNoAnswer =
    thanks &&
    !held?.answering &&
    !/\d/.test(text) &&
    commands?.some((each) => "note" in each && each.note === text.trim());
  if (commands && !mayBeNoAnswer) return { commands };
  const mayRule = view && waitsForRulings(view) && !held && (courtesy === "yes" || courtesy === "no");
  if (courtesy && !mayRule) return { ask: replyToCourtesy(courtesy, view, held) };
  return { ask: (view && askWhatWasMeant(message, view)) ?? (thanks ? replyToThanks(message, view) : undefined) };
}

/** Words that ask for time or for guidance, which must be taken for no answer and no question. */
function readAside(message: Words, { view, held }: Situation): Reading | undefined {
  const time = asksForTime(message.text);
  // "One minute" could answer "How long?".
  const mayBeDuration = /^\W*(?:just )?(?:one|a|\d+) (?:second|minute)s?\W*$/i.test(message.text);
  const atPause = view !== undefined && waitsForRulings(view);
  if (atPause && (time === "also" || (time && mayBeDuration))) return { ask: askWhatWasMeant(message, view) };
  if ((view && time === "only") || (held?.waits && isBareNod(message.text))) return { ask: promiseToWait(view, held) };
  if (!asksWhatToDo(message.text)) return undefined;
  if (atPause) return { ask: explainChoices(view, held) };
  return view?.status === "preflight" ? { commands: [{ type: "status" }] } : undefined;
}

/** Words that must not take the place of the question that waits. */
function readAtPreflight(message: Words, view: RoundView, held: Held | undefined): Reading | undefined {
  const { text } = message;
  const which = questionWantedBack(text);
  if (which) return { commands: [{ type: "restore", which }] };
  if (held?.message && /^\W*add (?:it|that|them)\W*$/i.test(text)) return { commands: [{ type: "add_it" }] };
  if (courtesyOf(text) || isMarkedPrivate(text)) return undefined;
  if (agreesForGood(text)) return { commands: [{ type: view.offer ? "status" : "always_go" }] };
  if (asksAboutPreflight(text)) {
    const note = `Your question is still “${shortLine(view.agenda, 60)}”. Here is what is known before it is sent.`;
    return { commands: [{ type: "status" }], note };
  }
  return beginsWithYes(text) ? { ask: askAboutYes(message, view) } : undefined;
}

/** Typed commands, unless the round cannot take one as it stands and its meaning has to be found or asked. */
export function readTyped(commands: ChatCommand[], { text }: Words, situation: Situation): Reading {
  const { view, held } = situation;
  const [command, ...more] = commands;
  if (!view || !command || more.length > 0) return { commands };
  if (command.type === "go" && waitsForRulings(view) && !view.commands.includes("go")) {
    const ruling = /ahead/i.test(text) ? readAsReply(text, situation) : undefined;
    return ruling ? { commands: ruling } : { ask: askWhatWasMeant({ text: "yes" }, view) };
  }
  if (command.type !== "rule" || command.ruling !== "answer" || command.note || held?.message) return { commands };
  const item = view.items.find(({ id }) => command.items.length === 1 && id === command.items[0]);
  return item ? { ask: askForAnswer(view, item, command.chairOnly) } : { commands };
}

/** The answer to what the chat itself has just asked. */
function takeUp(text: string, { onYes, answering }: Held = {}): ChatCommand[] | undefined {
  if (onYes && courtesyOf(text) === "yes") return [onYes];
  if (!answering || /[?？]\s*$|^\s*never ?mind/i.test(text)) return undefined;
  const { item, chairOnly } = answering;
  if (readClause(text, [])?.verdict === "defer") return [{ type: "rule", ruling: "defer", items: [item], chairOnly }];
  return [{ type: "rule", ruling: "answer", items: [item], note: text, chairOnly }];
}

function readAsReply(text: string, { view, shown, held }: Situation): ChatCommand[] | undefined {
  const about = aboutTheChat(text);
  if (about === "status" || about === "help") return [{ type: about }];
  if (!view) return undefined;
  if (about === "retry") return retryOf(view);
  if (about === "undo") return undoOf(view);
  const courtesy = courtesyOf(text);
  // Beside an offer to fetch, a yes could mean either.
  if (view.status === "preflight") return courtesy === "yes" ? [{ type: view.offer ? "status" : "go" }] : undefined;
  if (view.status === "interrupted" && courtesy && courtesy !== "no") return [{ type: "status" }];
  // A yes or no to the chat's own question is no ruling, and later turns can have raised items that were never seen.
  if ((held && courtesy) || (shown && shown.turns !== view.turns.length)) return undefined;
  if (!waitsForRulings(view) && view.status !== "ended") return undefined;
  if (courtesy === "thanks" && !/^\W*yes/i.test(text)) return undefined;

  const rulings = view.acts.flatMap((act) =>
    act.type === "ruled" && act.order <= (shown?.version ?? view.version) ? act : [],
  );
  const wasOpen = ({ id }: Listed): boolean =>
    (rulings.findLast(({ item }) => item === id)?.ruling ?? "defer") === "defer";
  const all = listedItems(view);
  const byName = readPauseReply(text, all, true)?.filter(({ type }) => type === "rule" || view.status !== "ended");
  if (view.status === "ended") return byName?.length ? byName : undefined;

  const open = all.filter(wasOpen);
  const lastRuled = all.filter(({ id, isQuestion }) => id === rulings.at(-1)?.item && !isQuestion);
  const takesBack = SECOND_THOUGHT.test(text) && lastRuled.length > 0;
  if (takesBack && open.length === 0) return byName ?? readPauseReply(text.replace(SECOND_THOUGHT, ""), lastRuled);
  // "The first" counts among the open items, but "Claude's change" can name one that has its ruling.
  return readPauseReply(text, open, true) ?? byName ?? (takesBack ? undefined : readPauseReply(text, open));
}

/** Where no seat has failed, "try again" asks for another answer, and is a follow-up. */
function retryOf({ seats, commands }: RoundView): ChatCommand[] | undefined {
  const failed = seats.filter((seat) => seat.can.includes("retry"));
  if (failed.length === 1) return [{ type: "retry", seat: failed[0]?.key }];
  return failed.length > 0 || commands.includes("retry") ? [{ type: "status" }] : undefined;
}

/** The last ruling is taken back, which leaves its item open. */
function undoOf({ acts }: RoundView): ChatCommand[] {
  const last = acts.findLast(({ type }) => type === "ruled");
  if (last?.type !== "ruled") throw new Refusal("conflict", "There is no ruling here to take back.");
  return [{ type: "rule", ruling: "defer", items: [last.item], chairOnly: last.label === "private" }];
}

function listedItems(view: RoundView): Listed[] {
  return view.items.map((item) => ({
    id: item.id,
    text: item.text,
    seatName: nameOfSeat(view, item.seat),
    isQuestion: isQuestion(item),
  }));
}
