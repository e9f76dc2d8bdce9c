import type { VNode } from "preact";
import type { RoundView, SeatView } from "../../../present/view.js";
import { kindOf } from "../../../protocol/kinds.js";
import { Chip } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { OPERATOR } from "../parts/shield.js";
import { type Tone, timeOf, toneOf } from "../words.js";

const SHORT: Record<string, string> = { "REQUEST FOR CLARIFICATION": "CLARIFICATION" };
const LONGEST_OPTION = 12;

export function budgetUsed(
  { budget }: RoundView,
  { key, spent }: SeatView,
): { share: number; words: string } | undefined {
  const unit = budget.tokens === undefined ? "turns" : "tokens";
  const most = budget[unit];
  if (most === undefined || key === OPERATOR) return undefined;
  return { share: Math.min(1, spent[unit] / most), words: `${spent[unit]}/${most} ${unit}` };
}

function voteWords({ options }: RoundView, vote: number | string): string {
  if (typeof vote === "string") return vote;
  const option = options[vote - 1] ?? "";
  return option.length <= LONGEST_OPTION ? `For ${option}` : `For option ${vote}`;
}

/** What the seat is doing, or once it is quiet, where it stands. */
export function stateOf(view: RoundView, seat: SeatView): { word: string; tone: Tone } {
  const { disposition = "PENDING", supports = [] } = view.ledger.find((row) => row.seat === seat.key) ?? {};
  if (!view.seats.includes(seat)) return { word: "Observing", tone: "plain" };
  if (seat.state === "speaking") {
    const { answer, reasoning, notice } = view.turns.find(({ turn }) => turn === seat.turn)?.live ?? {};
    return { word: answer ? "Speaking" : notice ? "Notice" : reasoning ? "Thinking" : "Called", tone: "live" };
  }
  if (seat.state === "awaited") return { word: seat.key === OPERATOR ? "Your turn" : "Relay", tone: "warn" };
  // A quota that ran out later says nothing of how the seat stood in this round.
  if (seat.presence === "SLEEPING" && !seat.turn) return { word: "Sleeping", tone: "ask" };
  if (seat.state === "left") return { word: "Left", tone: "plain" };
  if (seat.state === "queued") return { word: "Queued", tone: "plain" };
  if (seat.state === "interrupted") return { word: "Interrupted", tone: "warn" };
  const last = view.turns.find(({ turn }) => turn === seat.turn);
  const missedDebate = last && kindOf(view, last.kind).debate;
  if (seat.state === "failed" && missedDebate) return { word: "UNAVAILABLE", tone: "bad" };
  const vote = view.ballots?.second?.choices.find((each) => each.seat === seat.key)?.choice;
  if (vote !== undefined) return { word: voteWords(view, vote), tone: "plain" };
  if (disposition === "PENDING") return { word: seat.state === "done" ? "Has spoken" : "Seated", tone: "plain" };
  const targets = supports.length <= 3 ? supports.map((target) => target.replace(/^(?:motion|claim) /, "")) : [];
  return { word: `${SHORT[disposition] ?? disposition} ${targets.join(", ")}`.trim(), tone: toneOf(disposition) };
}

export function Whereabouts({ seat }: { seat: SeatView }): VNode {
  return (
    <span
      class={seat.local ? "where" : "where outside"}
      title={seat.local ? "Its text stays on your machines" : `Its text goes to ${seat.destination}`}
    >
      <Icon name={seat.local ? "local" : "outside"} />
      {seat.local ? "local" : "outside"}
    </span>
  );
}

export function SeatLabel({ view, seat, now }: { view: RoundView; seat: SeatView; now: number }): VNode {
  const turn = view.turns.find((each) => each.turn === seat.turn);
  const used = budgetUsed(view, seat);
  const title = seat.chair ? "chair" : seat.role?.name;
  return (
    <>
      <span class="seat-name">
        {seat.name} {title && <i>{title}</i>}
      </span>
      <Chip {...stateOf(view, seat)} />
      <span class="facts">
        {seat.key !== OPERATOR && <Whereabouts seat={seat} />}
        <span>{timeOf(turn, now)}</span>
      </span>
      {used && (
        <span
          class="meter"
          role="img"
          aria-label={used.words}
          title={used.words}
          style={{ "--used": `${100 * used.share}%` }}
        />
      )}
    </>
  );
}
