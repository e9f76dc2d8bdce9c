import type { VNode } from "preact";
import type { Verdict } from "../../../../audit/types.js";
import { nameOf } from "../../../present/labels.js";
import type { TurnView } from "../../../present/view.js";
import { hasEnded } from "../../../protocol/status.js";
import { roundPath } from "../api.js";
import { useLoaded, useNow } from "../hooks.js";
import { Alert, Chip } from "../parts/controls.js";
import { livery } from "../parts/shield.js";
import { RemoveRound } from "../round-rows.js";
import { counted, duration, isUnderWay, timeOf, turnTitle } from "../words.js";
import { useRound } from "./context.js";
import { Export } from "./export.js";

/** A pause for rulings can last for days. On the timeline it counts for no more than this. */
const LONGEST_GAP_MS = 2000;

function spansOf(turns: readonly TurnView[], now: number): { turn: TurnView; from: number; to: number }[] {
  let reached: number | undefined;
  let skipped = 0;
  return turns.flatMap((turn) => {
    const began = Date.parse(turn.started ?? turn.ended ?? "");
    if (!began) return [];
    const ended = turn.ended ? Date.parse(turn.ended) : isUnderWay(turn) ? now : began;
    skipped += reached === undefined ? began : Math.max(0, began - reached - LONGEST_GAP_MS);
    reached = Math.max(reached ?? 0, ended);
    return [{ turn, from: began - skipped, to: ended - skipped }];
  });
}

function Timeline(): VNode {
  const { view } = useRound();
  const now = useNow(view.turns.some(isUnderWay) ? 1000 : undefined);
  const spans = spansOf(view.turns, now);
  const length = Math.max(1, ...spans.map(({ to }) => to));
  const share = (ms: number): string => `${(100 * ms) / length}%`;
  return (
    <section class="stack">
      <h2 class="rule">Timeline</h2>
      <p class="soft">
        {counted(spans.length, "turn")} in {duration(length)}, with the pauses left out.
      </p>
      <ol class="timeline">
        {spans.map(({ turn, from, to }) => (
          <li key={turn.turn} style={livery(view, turn.seat)}>
            <span>
              <b>{nameOf(view, turn.seat)}</b> {turnTitle(turn).toLowerCase()} {turn.failure && "(failed)"}
            </span>
            <span class="track">
              <i class={turn.status} style={{ left: share(from), width: share(to - from) }} />
            </span>
            <span>{timeOf(turn, now)}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Verification(): VNode {
  const { view } = useRound();
  const { value: verdict, problem } = useLoaded<Verdict>(`${roundPath(view.id)}/verification`, view.status);
  return (
    <section class="stack">
      <h2 class="rule">The record</h2>
      <Alert problem={problem} />
      {verdict && (
        <p class="row">
          <Chip word={verdict.ok ? "verifies" : "damaged"} tone={verdict.ok ? "good" : "bad"} />
          {counted(verdict.lines, "line")}, {verdict.sealed ? "sealed" : "not yet sealed"}
        </p>
      )}
      {verdict?.problems.map((each) => (
        <Alert key={each} problem={each} />
      ))}
      {[...(verdict?.notices ?? []), ...(hasEnded(view.status) ? view.notices : [])].map((each) => (
        <p key={each} class="soft">
          {each}
        </p>
      ))}
      <code>{view.record}</code>
      <RemoveRound id={view.id} />
    </section>
  );
}

export const RecordPanel = (): VNode => (
  <div class="stack loose">
    <Verification />
    <Export />
    <Timeline />
  </div>
);
