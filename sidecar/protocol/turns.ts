import { splitReasoning } from "../../base/reasoning.js";
import { isLate, isLeftOut, WENT_WITHOUT } from "./attendance.js";
import { canAfford, turnCap } from "./budget.js";
import type { Event, Failure, Prompt, Reply, TurnName, TurnNotes, Usage } from "./events.js";
import type { exitCheck } from "./exit-check.js";
import { kindOf } from "./kinds.js";
import { type Call, isSecondAsking } from "./procedure.js";
import { procedureOf } from "./procedures/all.js";
import { promptRoom, textOf } from "./prompt.js";
import { HUMAN, type Label, participant } from "./setup.js";
import { nameOf, type State, type Turn, turnsOf, type View } from "./state.js";
import { clipToTokens, countTokens, fitsIn } from "./tokens.js";

/** Room that `promptRoom` keeps back, which a reminder may use. */
const REMINDER_TOKENS = 40;

const viewOf = (state: State, { label }: { label: Label }): View =>
  label === "public" ? state.public : state.operator;

export interface Failed extends Failure, TurnNotes {
  /** Present if the call was billed. */
  usage?: Partial<Usage>;
}

export const failed = (turn: TurnName & { label: Label }, failure: Failure & TurnNotes & { usage?: Usage }): Event => ({
  type: "turn_failed",
  label: turn.label,
  ...nameOf(turn),
  ...failure,
});

/** The end of a call that was made, and perhaps billed. */
export const callFailed = (turn: Turn, { usage, ...failure }: Failed): Event =>
  failed(turn, { ...failure, ...(usage && { usage: completed(usage, turn.prompt, 0) }) });

/** What is owed for a call that the round no longer waited for. A closed record takes nothing more. */
export function billed(
  state: State,
  { seat, label }: Call,
  prompt: Prompt,
  usage: Partial<Usage> | undefined,
): Event[] {
  return usage && state.gate !== "closed" ? [{ type: "billed", label, seat, usage: completed(usage, prompt, 0) }] : [];
}

/** Fills in what the provider did not count. */
function completed(usage: Partial<Usage>, prompt: Prompt | undefined, output: number): Usage {
  return {
    ...usage,
    input: usage.input ?? roughTokens(prompt ? textOf(prompt) : ""),
    output: usage.output ?? output,
    ...((usage.input === undefined || usage.output === undefined) && { estimated: true }),
  };
}

export function fitsSeat(state: State, call: Call, prompt: Prompt): boolean {
  const room = promptRoom(viewOf(state, call), participant(state.public.setup, call.seat), call.kind);
  return fitsIn(textOf(prompt), room + (isSecondAsking(call) ? REMINDER_TOKENS : 0));
}

/** The intent to call a seat, or the failure that stands in its place when the call must not be made. */
export function started(state: State, call: Call, check: ReturnType<typeof exitCheck>): Event {
  const view = viewOf(state, call);
  const seat = participant(view.setup, call.seat);
  if (isLeftOut(view, seat.key)) return failed(call, WENT_WITHOUT);
  const prompt = call.prompt();
  const leak = check(call, prompt);
  if (leak)
    return failed(call, { cause: "privacy", message: `${leak} It was not sent. This is a fault in Round Table.` });
  if (!fitsSeat(state, call, prompt)) {
    const message = `The prompt does not fit its context of ${seat.context_tokens} tokens. Raise context_tokens and ask anew, since a round keeps its seats as they were, or use a document review.`;
    return failed(call, { cause: "too_long", message });
  }
  const promptTokens = (): number => countTokens(textOf(prompt));
  // A pass of the debate was allowed for as a whole before it began.
  const isAllowed = kindOf(view.setup, call.kind).debate && !isLate(view, call);
  if (!isAllowed && !canAfford(view, seat, promptTokens, turnCap(view, call.kind) ?? 0, call.reserve)) {
    return failed(call, { cause: "budget", message: "The cost cap has no room for it. Raise the cap, then retry." });
  }
  return { type: "turn_started", label: call.label, ...nameOf(call), prompt };
}

export interface Answered extends TurnNotes, Pick<Reply, "reasoning" | "cut"> {
  text: string;
  usage?: Partial<Usage>;
}

/** How many tokens this reply may put before the table. A second asking gets what the first left. */
function allowance(view: View, turn: Turn): number | undefined {
  const full = turn.seat === HUMAN.key ? undefined : turnCap(view, turn.kind);
  const first = isSecondAsking(turn)
    ? turnsOf(view, ({ seat, stage }) => seat === turn.seat && stage === turn.stage)[0]
    : undefined;
  return full && Math.max(0, full - (first?.reply?.tokens ?? 0));
}

/** Reads a reply. The budget is a ceiling even for a seat that takes no cap: the excess stays in `raw` alone. */
export function finished(state: State, turn: Turn, { text: raw, usage, cut, ...rest }: Answered): Event {
  const view = viewOf(state, turn);
  const { read } = procedureOf(state);
  const { answer, reasoning } = splitReasoning(raw);
  if (!answer)
    return callFailed(turn, { cause: "empty", message: "The reply holds reasoning, but no answer after it.", usage });
  const whole = read(view, turn, answer);
  const most = allowance(view, turn);
  const text = most === undefined ? whole.text : clipToTokens(whole.text, most);
  const clipped = text.length < whole.text.length;
  const tokens = countTokens(text);
  return {
    type: "turn_finished",
    label: turn.label,
    turn: turn.turn,
    seat: turn.seat,
    raw,
    text,
    reading: clipped ? read(view, turn, text).reading : whole.reading,
    tokens,
    usage: completed(usage ?? {}, turn.prompt, tokens + roughTokens(rest.reasoning ?? reasoning ?? "")),
    ...(cut || clipped ? { cut: true } : {}),
    ...(reasoning ? { reasoning } : {}),
    ...rest,
  };
}

/** For estimates, where counting a long text is not worth its time. */
export const roughTokens = (text: string): number => Math.ceil(text.length / 4);

export const interruptions = (turns: readonly Turn[]): Event[] =>
  turns.map(({ turn, label }) => ({ type: "turn_interrupted", label, turn }));
