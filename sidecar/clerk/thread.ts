// What a follow-up takes over from the round before it. All that is public here comes from that round's public view.
import { LIMITS } from "../../base/limits.js";
import { counted, paragraphs } from "../../base/text.js";
import { listed, nameOf } from "../present/labels.js";
import { briefMarkdown } from "../present/markdown.js";
import { standingReport } from "../present/report.js";
import { rulingWord } from "../protocol/ledger.js";
import { procedureOf } from "../protocol/procedures/all.js";
import { optionsList } from "../protocol/procedures/round/ballot.js";
import { isSame, noteWords, standsAlone } from "../protocol/procedures/round/chair-draft.js";
import { hasWriter } from "../protocol/procedures/round/editions.js";
import { chairPart } from "../protocol/procedures/round/minutes.js";
import type { EarlierNote, EarlierRound, Participant, ProcedureName, Setup } from "../protocol/setup.js";
import type { Source } from "../protocol/sources/source.js";
import { actsOf, type State } from "../protocol/state.js";
import { filesLeftOut, fitThread, identityOf, threadOf } from "../protocol/thread.js";
import { head } from "../protocol/tokens.js";
import type { Caller } from "./callers.js";

/** Each record holds its whole thread, so a chat that never ends must not grow for ever. */
const MOST_ROUNDS = 30;
const MOST_FILES = 50;
const SEARCHED_ROUNDS = 3;
const SEARCHED_LENGTH = 400;

/** The round that a new one follows, and the one whose question it puts again. */
export interface Earlier {
  follows?: State;
  from?: State;
}

/** A question that was never sent, and a preparation, only pass on what they took over. */
const wasPut = ({ public: view }: State): boolean => view.setup.procedure !== "preparation" && view.turns.size > 0;

function entryOf(state: State): EarlierRound {
  const { public: view } = state;
  const { setup } = view;
  const ruled = (procedureOf(state).items?.(view) ?? []).flatMap((item) => {
    if (!item.ruling) return [];
    const { wording, note } = item.ruling;
    const what = `The operator ${rulingWord(item)} this ${item.kind} by ${nameOf(setup, item.seat)}: ${item.text}`;
    return [what, wording && `In this wording: ${wording}`, note && `The operator's words: ${note}`]
      .filter(Boolean)
      .join("\n");
  });
  // A notice is for the reader: who was missing and why, or what to say next.
  const sections = standingReport(state).sections.filter(({ role }) => role !== "notice");
  const released = actsOf(view, "released").filter((act) => act.as !== "note");
  return {
    id: state.opened.id,
    question: paragraphs(setup.agenda, setup.form === "ballot" && optionsList(setup)),
    decree: briefMarkdown({ sections }),
    rulings: [...ruled, ...actsOf(view, "remarked").map(({ text }) => `The operator said: ${text}`)],
    released: [...new Map(released.map(({ turn, text }) => [turn, text])).values()],
  };
}

export function threadAfter({ follows, from }: Earlier): EarlierRound[] {
  const earlier = follows ?? from;
  if (!earlier) return [];
  return [...threadOf(earlier.public), ...(wasPut(earlier) ? [entryOf(earlier)] : [])].slice(-MOST_ROUNDS);
}

/** The earlier files lead, so that a source keeps its number. One that is attached again is not there twice. */
function joined(earlier: State, before: readonly Source[], own: readonly Source[]): Source[] {
  const isSameFile = (one: Source, other: Source): boolean =>
    one.name === other.name && one.text === other.text && one.image?.sha256 === other.image?.sha256;
  const carried = before.flatMap((file) =>
    file.round ? file : wasPut(earlier) ? { ...file, round: earlier.opened.id } : [],
  );
  const files = [
    ...carried.map((file) => own.find((each) => isSameFile(each, file)) ?? file),
    ...own.filter((file) => !carried.some((each) => isSameFile(each, file))),
  ];
  let [count, length] = [0, 0];
  const isWithinLimits = ({ round, text }: Source): boolean => {
    length += text.length;
    return (++count <= MOST_FILES && length <= LIMITS.fileBytes) || !round;
  };
  return files.toReversed().filter(isWithinLimits).toReversed();
}

const ownOf = (files: readonly Source[]): Source[] => files.filter(({ round }) => !round);

/** The sources of a new round. A review reads one document and no other: its own, or else the thread's only one. */
export function filesAfter({ follows, from }: Earlier, procedure: ProcedureName, given: Source[]): Source[] {
  const earlier = follows ?? from;
  if (!earlier) return given;
  const own = [...ownOf(from?.public.setup.files ?? []), ...given];
  const all = joined(earlier, earlier.public.setup.files, own);
  if (procedure !== "review") return all;
  return own.length > 0 ? own : all.map((file) => ({ ...file, round: undefined }));
}

const chairOf = ({ seats, chair }: Setup): Participant | undefined => seats.find(({ key }) => key === chair);

/** The note as the operator read it, and whether it said anything that the answer does not. */
function noteOf(state: State): EarlierNote[] {
  const { operator: view } = state;
  const chair = chairOf(view.setup);
  const part = view.setup.procedure === "round" ? chairPart(view) : undefined;
  if (!chair || part?.label !== "private") return [];
  const text = noteWords(part.recommendation);
  if (!standsAlone(text)) return [];
  const differs = !(hasWriter(view) && isSame(part.recommendation));
  const isOut = actsOf(view, "released").some((act) => act.turn === part.turn);
  return [{ round: state.opened.id, chair: identityOf(chair), text, unseen: differs && !isOut }];
}

export interface Confidences {
  files: Source[];
  notes: EarlierNote[];
  /** It follows from what the operator did, and never from what a note says or whether there is one. */
  withheld: boolean;
}

/**
 * What is private in a thread, for a door that may read it. Files go on only to the same `chair`, which stays withheld.
 * Notes go on whoever sits, so that the operator can be told of one and release it, and prompts pick their own.
 */
export function confidencesAfter(
  { follows, from }: Earlier,
  caller: Caller,
  thread: readonly EarlierRound[],
  chair: Participant | undefined,
  given: Source[],
): Confidences {
  const earlier = caller.audience === "operator" ? (follows ?? from) : undefined;
  if (!earlier) return { files: given, notes: [], withheld: given.length > 0 };
  const hadChair = ({ public: view }: State): boolean => {
    const other = chairOf(view.setup);
    return view.withheld && chair !== undefined && other !== undefined && identityOf(other) === identityOf(chair);
  };
  const own = [...(from && hadChair(from) ? ownOf(from.operator.chairFiles) : []), ...given];
  const files = hadChair(earlier) ? joined(earlier, earlier.operator.chairFiles, own) : own;
  const released = actsOf(earlier.public, "released").map(({ turn }) => turn);
  const notes = [...earlier.operator.earlierNotes, ...noteOf(earlier)]
    .filter(({ round }) => thread.some(({ id }) => id === round))
    .map((note) => (released.includes(note.round) ? { ...note, unseen: false } : note));
  return { files, notes, withheld: files.length > 0 || (hadChair(earlier) && thread.length > 0) };
}

/** What memory is searched for. "How do I move my data onto it?" finds nothing without the words before it. */
export function searchesFor({ agenda, thread }: Setup): string[] {
  const last = thread.at(-1);
  if (!last) return [agenda];
  const texts = [...thread.slice(-SEARCHED_ROUNDS).map(({ question }) => question), last.decree, agenda];
  return [agenda, paragraphs(...texts.map((text) => head(text, SEARCHED_LENGTH)))];
}

/** For the preflight: which seats get less than the whole thread, and what the round leaves behind. */
export function threadNotices(setup: Setup, { follows, from }: Earlier): string[] {
  const earlier = follows ?? from;
  const lacks = setup.seats.flatMap((seat) => {
    const { rounds, shortened } = fitThread(setup, seat);
    const files = filesLeftOut(setup, seat).map(({ name }) => name);
    const lines = [
      rounds.length < setup.thread.length &&
        `Only the last ${rounds.length} of the ${counted(setup.thread.length, "earlier question")} will fit`,
      shortened && "The last answer must be shortened to fit",
      files.length > 0 && `${listed(files)} will be left out, for lack of room, for`,
    ];
    return lines.flatMap((line) => (line ? [{ line, name: seat.name }] : []));
  });
  const seatsWith = (line: string): string[] => lacks.filter((each) => each.line === line).map(({ name }) => name);
  const behind = (earlier ? joined(earlier, earlier.public.setup.files, []) : [])
    .map(({ name }) => name)
    .filter((name) => !setup.files.some((file) => file.name === name));
  return [
    ...[...new Set(lacks.map(({ line }) => line))].map((line) => `${line} ${listed(seatsWith(line))}.`),
    ...(behind.length > 0 ? [`No seat gets ${listed(behind)} from earlier in this thread.`] : []),
  ];
}
