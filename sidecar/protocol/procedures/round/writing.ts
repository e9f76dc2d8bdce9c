// The stages after the review: who writes, who checks, and whether the writer revises.
import { isLate, isLeftOut } from "../../attendance.js";
import { mostCostOf, turnCap } from "../../budget.js";
import { ask, type Call, turnId } from "../../procedure.js";
import { promptRoom, textOf } from "../../prompt.js";
import { HUMAN, type Participant, participant } from "../../setup.js";
import { isSettled, type PublicView, type State, turnsOf } from "../../state.js";
import { countTokens } from "../../tokens.js";
import { checkPrompt, revisionPrompt, synthesisPrompt } from "./answer-prompts.js";
import { findsFault } from "./check.js";
import { attemptsAt, draftOf, editionOf, hasEnoughToMerge, hasWriter, revisionTurn } from "./editions.js";
import { sharedResult } from "./results.js";
import { standingOf } from "./standing.js";
import { openingOf, publicSeats, seatsOf } from "./statements.js";

/** A draft that was cut short or will not do gets just one more writer, since the next may well do no better. */
const MOST_DRAFTS = 2;

export const isModel = ({ kind }: Participant): boolean => kind !== "relay" && kind !== HUMAN.kind;

const lastVoiceOf = (view: PublicView, seat: string) =>
  turnsOf(view, (turn) => turn.seat === seat && (turn.kind === "opening" || turn.kind === "review")).at(-1);

/** Who may write, first choice first. A seat that has just failed comes last, so that it seldom costs a second wait. */
function writersOf(view: PublicView): Participant[] {
  const { writer, chair, files } = view.setup;
  const hasPictures = files.some(({ image }) => image);
  const { statements } = standingOf(view);
  const shared = sharedResult(view)?.statements ?? [];
  const ranks = publicSeats(view).flatMap((seat) => {
    const own = statements.filter((statement) => statement.seat === seat.key);
    const failure = lastVoiceOf(view, seat.key)?.failure;
    if (isLeftOut(view, seat.key) || (seat.key !== writer && (own.length === 0 || !isModel(seat)))) return [];
    const most = (count: (statement: (typeof own)[number]) => number): number => Math.max(0, ...own.map(count));
    const rank = [
      Number(failure?.cause !== "timeout"),
      Number(seat.key === writer),
      Number(!failure),
      Number(hasPictures && seat.vision === true),
      most((statement) => Number(shared.includes(statement))),
      most(({ supporters }) => supporters.length),
      most(({ bestBy }) => bestBy.length),
      Number(seat.key !== chair),
    ];
    return [{ seat, rank }];
  });
  const compare = (a: number[], b: number[]): number => b.map((each, at) => each - (a[at] ?? 0)).find(Boolean) ?? 0;
  return ranks.toSorted((a, b) => compare(a.rank, b.rank)).map(({ seat }) => seat);
}

/** The most that a call can cost. */
function mostCost(view: PublicView, seat: Participant, kind: string, promptTokens: number): number {
  return mostCostOf(view, seat, Math.min(promptTokens, promptRoom(view, seat, kind)), turnCap(view, kind) ?? 0);
}

/** Under a cost cap, each call leaves room for the others of its stage, and for the chair's minutes. */
function withReserve(view: PublicView, calls: Call[]): Call[] {
  const { setup, budget } = view;
  if (budget.cost === undefined) return calls;
  const tokensOf = (call: Call): number => countTokens(textOf(call.prompt()));
  const minutes = (): number => {
    if (!setup.chair || (setup.depth === "quick" && !view.withheld)) return 0;
    const chair = participant(setup, setup.chair);
    const docket = countTokens(textOf(synthesisPrompt(view, chair)));
    return mostCost(view, chair, "minutes", docket + (turnCap(view, "synthesis") ?? 0));
  };
  const costOfCall = (call: Call): number => mostCost(view, participant(setup, call.seat), call.kind, tokensOf(call));
  return calls.map((call) => ({
    ...call,
    reserve: () => calls.reduce((sum, other) => sum + (other === call ? 0 : costOfCall(other)), minutes()),
  }));
}

export function synthesis(state: State): Call[] {
  const view = state.public;
  if (!hasWriter(view) || !hasEnoughToMerge(view)) return [];
  const pass = editionOf(view).number;
  const attempts = attemptsAt(view, pass);
  if (draftOf(view, pass)?.cut === false || attempts.filter(({ reply }) => reply).length >= MOST_DRAFTS) return [];
  const begun = attempts.find((turn) => !isSettled(turn));
  const seat = begun
    ? participant(view.setup, begun.seat)
    : writersOf(view).find(({ key }) => !attempts.some((turn) => turn.seat === key));
  if (!seat) return [];
  return withReserve(view, ask(state, seat, { kind: "synthesis", pass, prompt: () => synthesisPrompt(view, seat) }));
}

/** Who is counted when the result says how many checked it: every other public model, and whoever else was asked. */
export function checkersOf(view: PublicView, writer: string): Participant[] {
  const { alsoChecks, number } = editionOf(view);
  const hasChecked = (key: string): boolean =>
    turnsOf(view, (turn) => turn.kind === "check" && turn.seat === key && turn.pass >= number).length > 0;
  const isPublic = (seat: Participant): boolean => seat === HUMAN || publicSeats(view).includes(seat);
  return seatsOf(view).filter(
    (seat) =>
      seat.key !== writer && (hasChecked(seat.key) || (isPublic(seat) && (isModel(seat) || seat.key === alsoChecks))),
  );
}

export function checks(state: State): Call[] {
  const view = state.public;
  const { number, check: pass, alsoChecks } = editionOf(view);
  const draft = draftOf(view, number);
  const ordered = pass > number;
  if (!draft || !(ordered || view.setup.depth === "full")) return [];
  const isAsked = (seat: Participant): boolean => {
    if (seat.key === alsoChecks) return true;
    if (!isModel(seat) || !publicSeats(view).includes(seat)) return false;
    // A seat that has just failed is left out, so that a hung one costs one deadline and not two.
    const failedToWrite = view.turns.get(turnId("synthesis", number, seat.key))?.failure;
    const isDown = lastVoiceOf(view, seat.key)?.failure ?? (failedToWrite?.cause === "timeout" || undefined);
    // One that has caught up since the draft was written checks the next, so that its retry calls nobody else.
    const voice = lastVoiceOf(view, seat.key);
    const cameAfter = voice !== undefined && isLate(view, voice) && voice.order > draft.turn.order;
    return (
      ordered || (!isDown && !cameAfter && !isLeftOut(view, seat.key) && Boolean(openingOf(view, seat.key)?.reply))
    );
  };
  const calls = checkersOf(view, draft.turn.seat)
    .filter(isAsked)
    .flatMap((seat) => ask(state, seat, { kind: "check", pass, prompt: () => checkPrompt(view, seat) }));
  return withReserve(view, calls);
}

/** The writer's one turn to mend the edition, once a check or a wrong sum has faulted it. */
export function revision(state: State): Call[] {
  const view = state.public;
  const { number } = editionOf(view);
  const draft = draftOf(view, number);
  const seat = publicSeats(view).find(({ key }) => key === draft?.turn.seat);
  if (!draft || !seat || isSettled(revisionTurn(view, draft))) return [];
  const faults = turnsOf(view, ({ pass, reply }) => {
    const check = reply?.reading?.check;
    return pass >= number && check !== undefined && findsFault(check);
  });
  if (faults.length === 0 && !(view.setup.depth === "full" && draft.turn.reply?.reading?.slips)) return [];
  const prompt = () => revisionPrompt(view, seat, draft, faults);
  return withReserve(view, ask(state, seat, { kind: "revision", pass: number, prompt }));
}
