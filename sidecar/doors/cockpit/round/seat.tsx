import type { VNode } from "preact";
import type { SeatView } from "../../../present/view.js";
import { Button, Chip, Fold } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { OPERATOR, Shield } from "../parts/shield.js";
import { roundPage } from "../route.js";
import { budgetUsed, stateOf, Whereabouts } from "../table/seat-label.js";
import { counted, when } from "../words.js";
import { useRound } from "./context.js";
import { TurnEntry } from "./turn.js";

export function SeatButton(): VNode | null {
  const { view, send, can, busy } = useRound();
  if (view.status === "ended" || !(can("take_seat") || can("leave_seat"))) return null;
  const type = can("take_seat") ? "take_seat" : "leave_seat";
  return (
    <Button off={busy} onClick={() => send({ type })}>
      {type === "take_seat" ? "Take a seat" : "Leave the seat"}
    </Button>
  );
}

function Particulars({ seat }: { seat: SeatView }): VNode {
  const { view } = useRound();
  const { spent } = seat;
  const facts = [
    `${seat.model ?? seat.kind} · ${seat.destination}`,
    budgetUsed(view, seat)?.words ?? `${counted(spent.tokens, "token")} said`,
    spent.cost !== undefined && `cost ${spent.cost.toFixed(4)}`,
    seat.wakes && `wakes ${when(seat.wakes)}`,
  ];
  return (
    <p class="soft">
      <Whereabouts seat={seat} /> · {facts.filter(Boolean).join(" · ")}
    </p>
  );
}

/** One seat in full, its latest turn first. In a monitor window it is the whole page. */
export function SeatPanel({ seatKey, monitor = false }: { seatKey: string; monitor?: boolean }): VNode {
  const { view } = useRound();
  const seat = view.seats.find(({ key }) => key === seatKey);
  if (!seat) {
    const observing = "You are an observer. With a seat, you give an opening and a review like any other.";
    return <p class="empty">{seatKey === OPERATOR ? observing : "There is no such seat at this table."}</p>;
  }
  const turns = view.turns.filter((turn) => turn.seat === seatKey);
  const openWindow = (): unknown =>
    open(`/${roundPage(view.id, "monitor", seatKey)}`, `monitor ${seatKey}`, "popup,width=560,height=760");
  return (
    <div class="stack loose">
      <div class="entry seat-head">
        <Shield view={view} seat={seatKey} />
        <div class="stack tight">
          <div class="row">
            <h2>{seat.name}</h2>
            {seat.chair && <Chip word="chair" />}
            <Chip {...stateOf(view, seat)} />
            {!monitor && (
              <span class="end">
                <Button onClick={openWindow}>
                  <Icon name="window" /> Monitor window
                </Button>
              </span>
            )}
          </div>
          {seatKey !== OPERATOR && <Particulars seat={seat} />}
          {seat.role && (
            <Fold title={`Role: ${seat.role.name}`}>
              <p>{seat.role.brief}</p>
            </Fold>
          )}
        </div>
      </div>
      {turns.length === 0 && <p class="empty">It has not been called yet.</p>}
      <ul class="stack loose own-turns">
        {(monitor ? turns : turns.toReversed()).map((turn) => (
          <TurnEntry key={turn.turn} turn={turn} whole />
        ))}
      </ul>
    </div>
  );
}
