import { Refusal } from "../../../../base/refusal.js";
import { oneLine, paragraphs } from "../../../../base/text.js";
import { readDisposition } from "../../disposition.js";
import type { Outcome, Reading } from "../../events.js";
import { isReadable, outcomeOf, positionOf, type Standing } from "../../ledger.js";
import { type Asking, ask, type Call, type Procedure, type Step, standingTurn, turnId } from "../../procedure.js";
import { briefOf, fit, objectSchema, promptFor, quote, WORDS_SCHEMA } from "../../prompt.js";
import { afterReasoning, jsonReply, wordsIn } from "../../reply.js";
import { hasFirstRules, type Participant, participant } from "../../setup.js";
import { firstCap, quoteSources } from "../../sources/quote.js";
import { actsOf, isSettled, type State, type Turn, turnsOf, type View } from "../../state.js";
import { quoteThread, withFilesFor } from "../../thread.js";
import { isPass } from "./pass.js";

export const DRAFT = "the draft";
const NAME_LENGTH = 40;
const NAMING_SCHEMA = objectSchema({ name: { ...WORDS_SCHEMA, maxLength: NAME_LENGTH }, review: WORDS_SCHEMA });
const CONFIRMATION_SCHEMA = objectSchema({
  disposition: { type: "string", enum: ["SUPPORT", "OBJECTION"] },
  reason: WORDS_SCHEMA,
});

const speeches = (view: View): Turn[] => turnsOf(view, (turn) => turn.kind === "speech" && turn.status === "finished");
const draftsOf = (view: View): Turn[] => turnsOf(view, (turn) => turn.kind === "draft");
/** The latest attempt. */
export const draftOf = (view: View): Turn | undefined => draftsOf(view).at(-1);

/** A seat whose turn failed has left the room. */
function present(view: View): Participant[] {
  const gone = turnsOf(view, (turn) => turn.status === "failed" && turn.kind !== "confirmation").map(
    ({ seat }) => seat,
  );
  return view.setup.seats.filter(({ key }) => !gone.includes(key));
}

const givenName = (view: View, seat: string): string =>
  view.setup.charter?.names[seat] ?? participant(view.setup, seat).name;

const roomName = (view: View, seat: string): string =>
  view.turns.get(turnId("naming", 0, seat))?.reply?.reading?.room_name ?? givenName(view, seat);

/** Everything said so far, in order. */
export function conversation(view: View): { by: string; words: string; turn?: Turn }[] {
  const said = turnsOf(view, (turn) => turn.reply !== undefined && turn.kind !== "confirmation").map((turn) => ({
    order: turn.order,
    by: turn.kind === "draft" ? `The draft, by ${roomName(view, turn.seat)}` : roomName(view, turn.seat),
    words: turn.reply?.text ?? "",
    turn,
  }));
  const remarks = actsOf(view, "remarked").map(({ order, text: words }) => ({ order, by: "The operator", words }));
  return [...said, ...remarks].sort((a, b) => a.order - b.order);
}

/** Only the charter and the conversation so far, then what this turn is for. */
function asking(seat: Participant, kind: string, pass: number, task: string, schema?: Record<string, unknown>): Asking {
  const prompt: Asking["prompt"] = (view) => {
    const { charter, agenda, seats, deliverable: wanted } = view.setup;
    const said = conversation(view);
    const render = (cap: number): string =>
      paragraphs(
        charter?.text.trim(),
        charter && `The room's language is ${charter.language}.`,
        briefOf(seat),
        quoteThread(view, seat),
        quoteSources(withFilesFor(view, seat), seat, firstCap(view, cap)),
        `The topic:\n${agenda}`,
        wanted &&
          !hasFirstRules(view.setup) &&
          `The talk is to end in this deliverable, which one seat will draft:\n${wanted.text}`,
        ...said.map(({ by, words }) => quote(by, words, cap)),
        `In the room: ${seats.map(({ key }) => roomName(view, key)).join(", ")}. You are ${roomName(view, seat.key)}. ${task}`,
      );
    return promptFor(view, seat, fit(view, seat, render), { schema });
  };
  return { kind, pass, prompt };
}

/** Strict turns: only the first call that is due. */
const inTurn = (state: State, seats: readonly Participant[], of: (seat: Participant) => Asking): Call[] =>
  seats.flatMap((seat) => ask(state, seat, of(seat))).slice(0, 1);

function naming(state: State): Call[] {
  if (!state.public.setup.charter?.naming) return [];
  return inTurn(state, present(state.public), (seat) => {
    const form = seat.constrained
      ? 'Reply in JSON: "name", then "review".'
      : 'Begin with the line "NAME: " and that name.';
    const task = `Before the talk begins, choose a room name for yourself, and say what you would keep or change in the charter. ${form}`;
    return asking(seat, "naming", 0, task, NAMING_SCHEMA);
  });
}

export function allPassed(view: View): boolean {
  const since = actsOf(view, "remarked").at(-1)?.order ?? 0;
  const last = speeches(view)
    .filter(({ order }) => order > since)
    .slice(-present(view).length);
  return last.length === present(view).length && last.every((turn) => turn.reply?.reading?.disposition === "PASS");
}

function speech(state: State): Call[] {
  const view = state.public;
  const calledToEnd = actsOf(view, "minutes_ordered", "remarked").at(-1)?.type === "minutes_ordered";
  if (calledToEnd || draftOf(view) || allPassed(view)) return [];
  const last = speeches(view).at(-1)?.pass ?? 1;
  const task = "It is your turn. Speak for yourself alone. If you have nothing to add, reply with the one word PASS.";
  const due = (pass: number): Call[] => inTurn(state, present(view), (seat) => asking(seat, "speech", pass, task));
  const calls = due(last);
  if (calls.length > 0) return calls;
  // A deliverable is the point of its parley, so the last pass leads to the draft rather than to a halt.
  return view.setup.deliverable && last >= (view.budget.passes ?? Number.POSITIVE_INFINITY) ? [] : due(last + 1);
}

/** The seat that was named, or if that has left the room, the last that is still in it. */
function drafterOf(view: View, named: string): Participant | undefined {
  if (hasFirstRules(view.setup)) return isSettled(draftOf(view)) ? undefined : participant(view.setup, named);
  return present(view).find(({ key }) => key === named) ?? present(view).at(-1);
}

/** The draft and the confirmations make one pass, so every seat still has as many turns as the others. */
function deliverable(state: State): Call[] {
  const view = state.public;
  const wanted = view.setup.deliverable;
  if (!wanted) return [];
  const pass = speeches(view).at(-1)?.pass ?? 0;
  const stage = "deliverable";
  const draft = draftOf(view);
  const drafter = draft?.reply ? undefined : drafterOf(view, wanted.seat);
  if (drafter) {
    const task = `The talk is over. Draft the deliverable, and write nothing else. The deliverable:\n${wanted.text}`;
    return ask(state, drafter, { ...asking(drafter, "draft", pass, task), stage });
  }
  const others = draft?.reply ? present(view).filter(({ key }) => key !== draft.seat) : [];
  return inTurn(state, others, (seat) => {
    const form = seat.constrained
      ? 'Reply in JSON: "disposition", then "reason".'
      : "Put that word alone on the first line, then say why.";
    const task = `Confirm the draft with SUPPORT, or dissent with OBJECTION. ${form}`;
    const reminder = ({ disposition }: Reading): string | undefined =>
      disposition === "UNCLASSIFIED" ? "That could not be read. Begin with SUPPORT or OBJECTION." : undefined;
    return { ...asking(seat, "confirmation", pass, task, CONFIRMATION_SCHEMA), stage, reminder };
  });
}

function next(state: State): Step {
  const isAlone = present(state.public).length < 2;
  if (isAlone && hasFirstRules(state.public.setup)) return { phase: "Parley", rest: "end" };
  for (const [phase, due] of [
    ["Charter", naming],
    ["Parley", speech],
    ["Deliverable", deliverable],
  ] as const) {
    // One seat cannot talk, but it can still draft.
    const calls = isAlone && due !== deliverable ? [] : due(state);
    if (calls.length > 0) return { phase, calls };
  }
  return { phase: "Parley", rest: "end" };
}

function readName(view: View, turn: Turn, reply: string): { text: string; reading?: Reading } {
  const fields = jsonReply(reply);
  const prose = fields ? `NAME: ${wordsIn(fields).join("\n\n")}` : reply;
  const chosen = /^\W{0,8}name\W{1,8}(.*)/i.exec(prose)?.[1] ?? "";
  const name = oneLine(chosen.slice(0, NAME_LENGTH).replace(/[^\p{L}\p{N} '-]/gu, ""));
  // No seat may pass for another, or for the operator.
  const others = view.setup.seats.filter(({ key }) => key !== turn.seat);
  const taken = others
    .flatMap(({ key }) => [roomName(view, key), givenName(view, key)])
    .map((other) => other.toLowerCase());
  const free = name !== "" && !taken.includes(name.toLowerCase()) && !/operator|the draft/i.test(name);
  return { text: prose, reading: free ? { room_name: name } : undefined };
}

function read(view: View, turn: Turn, raw: string): { text: string; reading?: Reading } {
  if (turn.kind === "confirmation") return readDisposition(raw);
  const reply = afterReasoning(raw) || raw.trim();
  if (turn.kind === "naming") return readName(view, turn, reply);
  if (turn.kind === "draft") return { text: reply, reading: { disposition: "SUPPORT" } };
  return { text: reply, reading: isPass(reply) ? { disposition: "PASS" } : undefined };
}

export function standing(view: View): Standing {
  const draft = draftOf(view);
  const ledger = view.setup.seats.map((seat) => {
    const verdict = draft?.seat === seat.key ? draft : standingTurn(view, "confirmation", draft?.pass ?? 0, seat.key);
    const talk = turnsOf(view, (turn) => turn.seat === seat.key && isSettled(turn)).slice(-1);
    return positionOf(seat, verdict && isSettled(verdict) ? [verdict] : talk, () => [DRAFT]);
  });
  return { ledger, passes: [], statements: [], versions: [] };
}

/** The seats whose word on the draft could be read or, with no draft, those still in the room. */
export const heardIn = (view: View): number =>
  (draftOf(view)?.reply ? standing(view).ledger.filter((each) => isReadable(each) && !each.failure) : present(view))
    .length;

function outcome(view: View): Outcome {
  const { quorum } = view.setup;
  const draft = draftOf(view);
  if (draft?.reply) return outcomeOf(quorum, standing(view).ledger, []);
  return heardIn(view) < Math.max(2, quorum) || draft?.failure ? "NO_QUORUM" : "MIXED";
}

export const parley: Procedure = {
  next,
  read,
  outcome,
  standing,
  forecast: ({ budget, charter, deliverable: wanted }) => ({
    calls: (budget.passes ?? 1) + Number(charter?.naming ?? false) + Number(wanted !== undefined),
  }),
  order: (view, what) => {
    if (what === "pass")
      throw new Refusal("conflict", 'A parley goes on by itself. Say "go", or give it a new budget.');
    return speeches(view).at(-1)?.pass ?? 0;
  },
  retryable: (view) =>
    turnsOf(view)
      .slice(-1)
      .filter((turn) => turn.status === "failed"),
};
