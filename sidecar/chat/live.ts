import { paragraphs } from "../../base/text.js";
import { liveDraft } from "../present/draft.js";
import { PRIVATE, turnTitle } from "../present/labels.js";
import { quoted, shortLine } from "../present/markup.js";
import { clipped, type Style, sentence, showBlock } from "../present/style.js";
import type { RoundView, SeatState, SeatView, TurnView } from "../present/view.js";
import { nameOfSeat, titleOfSeat } from "./preflight.js";

const STATE_WORDS: Record<SeatState, string> = {
  speaking: "speaking",
  awaited: "awaited",
  queued: "queued",
  failed: "unavailable",
  interrupted: "interrupted",
  done: "done",
  idle: "waiting",
  withheld: "private",
  left: "left",
};
const MOST_NAMES = 3;
/** The view is redrawn whole and often, so it holds only the latest turns and the start of each. */
const MOST_TURNS = 32;
const MOST_CHARACTERS = 8000;

const turnOf = (view: RoundView, seat: SeatView): TurnView | undefined =>
  view.turns.find(({ turn }) => turn === seat.turn);

function noticesOf(view: RoundView): string[] {
  return view.turns.flatMap(({ seat, live }) => (live?.notice ? [`${nameOfSeat(view, seat)}: ${live.notice}`] : []));
}

/** One plain line that changes only with the phase, a seat's state or a seat's notice. */
export function statusLine(view: RoundView): string {
  const groups = (["speaking", "awaited", "queued", "failed", "done"] as const).flatMap((state) => {
    const names = view.seats.filter((seat) => seat.state === state).map(({ name }) => name);
    if (names.length === 0) return [];
    return `${names.length > MOST_NAMES ? `${names.length} seats` : names.join(", ")} ${STATE_WORDS[state]}`;
  });
  return shortLine([view.phase, ...noticesOf(view), ...groups].join(" · "));
}

/** Every seat's state and time, then the turns as they arrive, folded. `now` is in milliseconds since the epoch. */
export function showLive(view: RoundView, style: Style, now: number): string {
  const rows = view.seats.map((seat) => {
    const turn = turnOf(view, seat);
    const current = seat.state === "queued" ? undefined : turn;
    return [
      titleOfSeat(seat),
      stateOf(seat, turn),
      current ? turnTitle(current) : "",
      current ? timeOf(current, now) : "",
    ];
  });
  const draft = liveDraft(view);
  // The draft stands where the answer will.
  return paragraphs(
    draft && `*${sentence(draft.title, style)}*`,
    draft && `${showBlock({ type: "prose", text: draft.text }, style)}\n\n---`,
    `### ${sentence(view.phase, style)}`,
    ...noticesOf(view).map((notice) => `⚠️ ${sentence(notice, style)}`),
    showBlock({ type: "table", head: ["Seat", "State", "Turn", "Time"], rows }, style),
    ...view.turns.slice(-MOST_TURNS).map((turn) => showTurn(view, turn, style)),
  );
}

function stateOf({ state }: SeatView, turn: TurnView | undefined): string {
  if (state === "speaking" && !turn?.live?.answer) return "thinking";
  if (state === "failed") return `${STATE_WORDS.failed}: ${turn?.failure?.cause}`;
  return STATE_WORDS[state];
}

function timeOf({ started, ended }: TurnView, now: number): string {
  if (!started) return "";
  const seconds = Math.max(0, Math.round(((ended ? Date.parse(ended) : now) - Date.parse(started)) / 1000));
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** Every turn has its fold from its start, so that one the reader has opened keeps its place. */
function showTurn(view: RoundView, turn: TurnView, { markup }: Style): string {
  const words = turn.reply?.text ?? turn.failure?.message ?? (turn.live?.answer || "…");
  const summary = `${nameOfSeat(view, turn.seat)}: ${turnTitle(turn)}`;
  const body = view.blind
    ? "Hidden until you have given your own opening."
    : markup.foreign(quoted(clipped(words, MOST_CHARACTERS)));
  return markup.fold(turn.label === "private" ? `${PRIVATE}: ${summary}` : summary, body);
}
