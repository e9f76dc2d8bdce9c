import type { CatchUp } from "./attendance.js";
import { canAfford, fullTurn } from "./budget.js";
import type { Outcome, Prompt, Reading, TurnName } from "./events.js";
import type { Item, Standing } from "./ledger.js";
import { textOf } from "./prompt.js";
import type { Label, Participant, Setup } from "./setup.js";
import { isSettled, type PublicView, type State, type Turn, type View } from "./state.js";
import { countTokens } from "./tokens.js";

/** A turn that is due. Its prompt is built only when someone is about to send or show it. */
export interface Call extends TurnName {
  label: Label;
  prompt(): Prompt;
  /** What a cost cap must still have room for after this call. */
  reserve?(): number;
}

/** `phase` is for people, such as "Review, pass 2". `calls` holds every unsettled turn that is due, begun or not. */
export type Step = { phase: string } & ({ calls: Call[] } | { rest: "rulings" | "end" });

/** Pure rules over the shared events. The gates, budgets, record and privacy check are the engine's. */
export interface Procedure {
  /** What is due. Which public calls are due, and their prompts, must follow from `state.public` alone. */
  next(state: State): Step;
  /** Decodes a reply into prose for people, and says what code makes of it. */
  read(view: View, turn: Turn, raw: string): { text: string; reading?: Reading };
  /** The outcome so far. */
  outcome(view: View): Outcome;
  /** How many calls the seat gets if nothing is asked twice, and if known, how many tokens they will carry in all. */
  forecast(setup: Setup, seat: Participant, withheld: boolean): { calls: number; input?: number };
  /** What the preflight must say besides the usual. It throws a Refusal if the procedure cannot be held. */
  notices?(setup: Setup): string[];
  /** Who stands where, in a procedure with dispositions. */
  standing?(view: View): Standing;
  /** What the operator can rule on. */
  items?(view: View): Item[];
  /** The pass that an order for another pass, or for the minutes, refers to. It throws a Refusal if out of order. */
  order?(view: View, what: "pass" | "minutes"): number;
  /** Whether an order for the minutes must have the answer written again. */
  rewrites?(view: PublicView): boolean;
  /** It throws a Refusal unless there is an answer that the seats, and this one as well, can check. */
  mustHaveAnswer?(view: PublicView, seat?: string): void;
  /** Whether the operator owes a turn that they must give before they see the others'. */
  isBlind?(view: PublicView): boolean;
  /** The failed turns that the operator may have taken again. */
  retryable?(view: View): Turn[];
  /** What else a seat can make up for, when the operator names it. */
  catchUp?(view: View, seat: string): CatchUp;
  /** Whether the chair wrote its minutes before something that it should read. */
  isChairBehind?(view: View): boolean;
  /** The seats that can be called after these calls, if that is known to be fewer than all. */
  follows?(state: State, due: readonly Call[]): string[] | undefined;
}

/** The one place that decides who reads private text: a withheld chair, and no other seat. */
export function viewFor(state: State, seat: string): View {
  return state.public.withheld && seat === state.public.setup.chair ? state.operator : state.public;
}

export const turnId = (kind: string, pass: number, seat: string): string => `${kind}/${pass}/${seat}`;

export interface Asking {
  kind: string;
  pass: number;
  /** Give it where turns of different kinds make up one pass. */
  stage?: string;
  prompt(view: View): Prompt;
  /** Given a reading, the reminder with which to ask once more, or nothing if it will do. */
  reminder?(reading: Reading): string | undefined;
}

const AGAIN = "/again";
/** A second asking shares its turn's tokens with the first, and is not worth making with fewer than this. */
const LEAST_USEFUL_TOKENS = 32;

/** The call that is due from the seat for this asking: none once it is settled, with any second asking. */
export function ask(state: State, seat: Participant, asking: Asking): Call[] {
  const { kind, pass, stage = `${kind}/${pass}` } = asking;
  const view = viewFor(state, seat.key);
  const id = turnId(kind, pass, seat.key);
  const name = { seat: seat.key, kind, pass, stage, label: view.audience === "public" ? "public" : "private" } as const;
  const first = view.turns.get(id);
  if (!isSettled(first)) return [{ ...name, turn: id, prompt: () => asking.prompt(view) }];

  const reminder = first?.reply?.reading && asking.reminder?.(first.reply.reading);
  const second = view.turns.get(id + AGAIN);
  if (!reminder || !first?.reply || !first.prompt || isSettled(second)) return [];
  const prompt = withReminder(first.prompt, reminder);
  const full = fullTurn(view.budget);
  if (full !== undefined) {
    prompt.max_tokens = Math.min(prompt.max_tokens ?? full, full - first.reply.tokens);
    const affordable = canAfford(view, seat, () => countTokens(textOf(prompt)), prompt.max_tokens);
    if (!second && (prompt.max_tokens < LEAST_USEFUL_TOKENS || !affordable)) return [];
  }
  return [{ ...name, turn: id + AGAIN, prompt: () => prompt }];
}

export const isSecondAsking = (turn: TurnName): boolean => turn.turn.endsWith(AGAIN);

function withReminder(prompt: Prompt, reminder: string): Prompt {
  const messages = prompt.messages.map((message, index) =>
    index === prompt.messages.length - 1 ? { ...message, content: `${message.content}\n\n${reminder}` } : message,
  );
  return { ...prompt, messages };
}

/** The turn that stands for an asking: the second if that could be read, else the first. */
export function standingTurn(view: View, kind: string, pass: number, seat: string): Turn | undefined {
  const id = turnId(kind, pass, seat);
  const second = view.turns.get(id + AGAIN);
  const reading = second?.reply?.reading;
  const readable = reading && reading.disposition !== "UNCLASSIFIED" && reading.choice !== "UNREADABLE";
  return readable ? second : view.turns.get(id);
}
