import type { VNode } from "preact";
import { STATUS_WORDS } from "../../../present/labels.js";
import type { RoundView, SeatView } from "../../../present/view.js";
import { useNow } from "../hooks.js";
import { OPERATOR, Shield } from "../parts/shield.js";
import { roundPage } from "../route.js";
import { isUnderWay } from "../words.js";
import { Board } from "./board.js";
import { labelPlace } from "./geometry.js";
import { SeatLabel } from "./seat-label.js";

/** What the middle of the table has room for, in its large letters. */
const LONGEST_COUNT = 16;

const OBSERVER: SeatView = {
  ...{ key: OPERATOR, name: "Operator", kind: "human", destination: "you", local: true, context_tokens: 0 },
  ...{ conversation: false, constrained: false, chair: false, state: "idle", can: [], presence: "UNKNOWN" },
  spent: { tokens: 0, turns: 0, input: 0, output: 0 },
};

/** The chair sits at the top, and the operator opposite, whether they speak or only watch. */
function seating(view: RoundView): SeatView[] {
  const models = view.seats.filter(({ key }) => key !== OPERATOR);
  const operator = view.seats.find(({ key }) => key === OPERATOR) ?? OBSERVER;
  return models.toSpliced(Math.ceil(models.length / 2), 0, operator);
}

function hubWords(view: RoundView): [string, string] {
  if (view.status === "preflight") return ["Preflight", "Nothing is sent yet"];
  if (view.report && view.status !== "paused") {
    // The count is large, and what follows it, such as who is against, is small.
    const [, count = "", rest = ""] = /^([^,;(]*)[,;(]? ?(.*?)\)?$/.exec(view.report.headline) ?? [];
    return count.length > LONGEST_COUNT
      ? [STATUS_WORDS[view.status], view.report.headline]
      : [count, rest.replace(" (", "; ")];
  }
  const [, phase = "", detail] = /^([^,\d]*?)(?: the answer)?(?:,|(?=\d)|$) *([^:]*)/.exec(view.phase) ?? [];
  return [phase, view.status === "running" && detail ? detail : STATUS_WORDS[view.status]];
}

export function Table({ view, chosen }: { view: RoundView; chosen?: string }): VNode {
  const now = useNow(view.turns.some(isUnderWay) ? 1000 : undefined);
  const seats = seating(view);
  const [phase, detail] = hubWords(view);
  return (
    <section class={`stage ${seats.length > 11 ? "crowded" : ""}`} aria-label="The table">
      <div class="floor">
        <div class="centre">
          <Board view={view} seats={seats} chosen={chosen} />
          <p class="hub-words" role="status">
            <b>{phase}</b> <span>{detail}</span>
          </p>
        </div>
        <ul class="seats">
          {seats.map((seat, index) => (
            <li key={seat.key} style={labelPlace(index / seats.length, seat.chair)}>
              <a href={roundPage(view.id, "seats", seat.key)} aria-current={seat.key === chosen}>
                <Shield view={view} seat={seat.key} />
                <SeatLabel view={view} seat={seat} now={now} />
              </a>
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}
