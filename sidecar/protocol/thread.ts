// What a follow-up's prompts hold of the rounds before it.
import { memoize } from "../../base/memoize.js";
import { Refusal } from "../../base/refusal.js";
import { paragraphs } from "../../base/text.js";
import type { CommandOf } from "./commands.js";
import type { Event } from "./events.js";
import { quote } from "./prompt.js";
import { type EarlierNote, type EarlierRound, hasFirstRules, type Participant, type Setup } from "./setup.js";
import type { Source } from "./sources/source.js";
import { actsOf, type OperatorView, type State, type View } from "./state.js";
import { countTokens, fitsIn, largest } from "./tokens.js";

/** The share of a context that a prompt can count on, whatever the budget leaves for the reply. */
const PROMPT_SHARE = 0.65;
/** Of what the question and its own files leave. The rest is for the seats' words, and for earlier files. */
const THREAD_SHARE = 0.6;
/** However long those files are. In a review, which repeats the thread with every packet, it gets no more. */
const LEAST_SHARE = 0.2;
const FILE_LEFT_OUT = "[LEFT OUT: this file of an earlier question does not fit beside the newer ones.]";

/** A seat that has moved to another address is another seat. */
export const identityOf = ({ key, destination, local }: Participant): string =>
  JSON.stringify([key, destination, local]);

/** The thread, with any note that was released at this round's preflight. There, `turn` is the note's round. */
export const threadOf = memoize((view: View): EarlierRound[] => {
  const notes = actsOf(view, "released").filter((act) => act.as === "note");
  return view.setup.thread.map((round) => {
    const note = notes.findLast(({ turn }) => turn === round.id);
    return note ? { ...round, released: [...(round.released ?? []), note.text] } : round;
  });
});

/** The note on the last answer, if the operator has read it and the other seats will not. */
export function unseenNote(view: OperatorView): EarlierNote | undefined {
  const note = view.earlierNotes.find(({ round }) => round === view.setup.thread.at(-1)?.id);
  return note?.unseen && !actsOf(view, "released").some((act) => act.as === "note") ? note : undefined;
}

/** At a follow-up's preflight, gives the other seats that note too, in the operator's wording if they give one. */
export function releaseNote({ operator: view }: State, { text }: CommandOf<"release">): Event[] {
  const note = unseenNote(view);
  if (!note) throw new Refusal("conflict", "The chair has no note on the last answer that the other seats lack.");
  return [{ type: "released", label: "public", turn: note.round, as: "note", text: text ?? note.text }];
}

const promptTokens = (seat: Participant): number => Math.floor(seat.context_tokens * PROMPT_SHARE);

const tokensIn = (texts: readonly { text: string }[], most: number): number =>
  texts.reduce((sum, { text }) => (sum > most ? sum : sum + countTokens(text, most - sum)), 0);

/** The same in each of a seat's turns, so that the preflight can say what it gets and prompt caches hit. */
export function threadRoom(setup: Setup, seat: Participant): number {
  if (setup.thread.length === 0) return 0;
  const room = promptTokens(seat);
  const own = [{ text: setup.agenda }, ...setup.files.filter(({ round }) => !round)];
  const left = setup.procedure === "review" ? 0 : room - tokensIn(own, room);
  return Math.floor(Math.max(room * LEAST_SHARE, left * THREAD_SHARE));
}

function quoteRound({ id, question, decree, rulings = [], released = [] }: EarlierRound, setup: Setup, cap?: number) {
  const files = setup.files.filter(({ round }) => round === id).map(({ name }) => JSON.stringify(name));
  return paragraphs(
    quote(`An earlier question in this thread${files.length > 0 ? `, with ${files.join(", ")}` : ""}`, question, cap),
    quote("The table's answer to it", decree, cap),
    rulings.length > 0 && quote("What the operator ruled and said in that round", rulings.join("\n\n"), cap),
    released.length > 0 &&
      quote("What the chair also told the operator then, which the operator has released", released.join("\n\n"), cap),
  );
}

interface Fitted {
  rounds: { id: string; text: string }[];
  shortened: boolean;
}

/** The newest rounds that fit whole. The last is never dropped: if it does not fit by itself, it is shortened. */
export function fitThread(setup: Setup, seat: Participant, thread = setup.thread): Fitted {
  const room = threadRoom(setup, seat);
  const rounds: Fitted["rounds"] = [];
  let used = 0;
  for (const round of thread.toReversed()) {
    const text = quoteRound(round, setup);
    used += countTokens(text, room);
    if (used > room) break;
    rounds.unshift({ id: round.id, text });
  }
  const last = thread.at(-1);
  if (!last || rounds.length > 0) return { rounds, shortened: false };
  const cap = largest(room * 8, (length) => fitsIn(quoteRound(last, setup, length), room));
  return { rounds: [{ id: last.id, text: quoteRound(last, setup, cap) }], shortened: true };
}

/** Fitting a prompt renders it a dozen times, and this part of it does not change. */
function forEachSeat<Key extends object, Value>(make: (key: Key, seat: Participant) => Value) {
  const known = memoize((_key: Key) => new Map<string, Value>());
  return (key: Key, seat: Participant): Value => {
    const value = known(key).get(seat.key) ?? make(key, seat);
    known(key).set(seat.key, value);
    return value;
  };
}

const fitted = forEachSeat((view: View, seat) => fitThread(view.setup, seat, threadOf(view)));

/** The thread as a seat gets it. Only the chair that wrote a note reads it again, and `cap` shortens only those. */
export function quoteThread(view: View, seat: Participant, cap?: number): string {
  if (hasFirstRules(view.setup)) return "";
  const { rounds } = fitted(view, seat);
  const dropped = view.setup.thread.length - rounds.length;
  const notes = view.audience === "operator" ? view.earlierNotes.filter(({ chair }) => chair === identityOf(seat)) : [];
  return paragraphs(
    dropped > 0 && `[LEFT OUT: the oldest ${dropped} of this thread's earlier questions.]`,
    ...rounds.flatMap(({ id, text }) => [
      text,
      ...notes
        .filter(({ round }) => round === id)
        .map((note) => quote("Your private note on that answer, which the operator read", note.text, cap)),
    ]),
  );
}

/** The earlier files that make way for newer ones, oldest first. Those of the last question that brought any stay. */
export const filesLeftOut = forEachSeat((setup: Setup, seat): Source[] => {
  const { files } = setup;
  if (files.every(({ round }) => !round)) return [];
  const newest = files.some(({ round }) => !round) ? undefined : files.at(-1)?.round;
  const older = files.filter(({ round, text }) => round !== newest && text !== "");
  const room = promptTokens(seat);
  const kept = [
    { text: setup.agenda },
    ...fitThread(setup, seat).rounds,
    ...files.filter(({ round }) => round === newest),
  ];
  let used = tokensIn(kept, room);
  return older.toReversed().filter((file) => {
    used += tokensIn([file], room - used);
    return used > room;
  });
});

/** The view to quote a seat's files from. One that is left out keeps its place, so that the numbers hold. */
export function withFilesFor<V extends View>(view: V, seat: Participant): V {
  const leftOut = filesLeftOut(view.setup, seat);
  if (leftOut.length === 0) return view;
  const files = view.setup.files.map((file) =>
    leftOut.includes(file) ? { name: file.name, round: file.round, text: FILE_LEFT_OUT } : file,
  );
  return { ...view, setup: { ...view.setup, files } };
}
