import { setImmediate } from "node:timers/promises";
import { isPublic, type Recorded } from "../protocol/events.js";
import { isBlind, planOf } from "../protocol/plan.js";
import type { Audience } from "../protocol/state.js";
import type { Status } from "../protocol/status.js";
import type { LiveTurn } from "./live-turn.js";
import type { OpenRounds } from "./open-rounds.js";
import type { Snapshot } from "./snapshot.js";

const PARTS = ["reasoning", "answer"] as const;

export type Update =
  /** A synced event. Its `seq` is where to resume. */
  | { type: "recorded"; event: Recorded }
  /** Text that continues a running turn from character `from`. It is not stored: a reconnect starts again from 0. */
  | { type: "delta"; turn: string; seat: string; part: "answer" | "reasoning"; from: number; text: string }
  | { type: "notice"; turn: string; seat: string; text: string }
  /** Follows each batch of events. */
  | { type: "status"; status: Status; phase: string; version: number; fault?: string };

/**
 * The round now, then again after each change, until the signal aborts. A reader that is slow skips to the latest, so
 * nothing piles up for it and it holds nothing up.
 */
export async function* snapshots(
  rounds: OpenRounds,
  id: string,
  first: () => Promise<Snapshot>,
  signal?: AbortSignal,
): AsyncGenerator<Snapshot> {
  let latest: Snapshot | undefined;
  let wake = (): void => undefined;
  const onAbort = (): void => wake();
  const unwatch = rounds.watch(id, (snapshot) => {
    latest = snapshot;
    wake();
  });
  signal?.addEventListener("abort", onAbort);
  try {
    const read = await first();
    latest ??= read;
    while (!signal?.aborted) {
      const snapshot: Snapshot | undefined = latest;
      latest = undefined;
      if (snapshot) yield snapshot;
      else {
        await new Promise<void>((resolve) => (wake = resolve));
        // Whatever else arrives in this turn of the event loop goes out together.
        await setImmediate();
      }
    }
  } finally {
    unwatch();
    signal?.removeEventListener("abort", onAbort);
  }
}

/** Where one reader has got to in a round. */
export class Cursor {
  private readonly sent = new WeakMap<LiveTurn, { answer: number; reasoning: number; notice?: string }>();
  private seen: Pick<Snapshot, "state" | "fault"> | undefined;
  private blind = false;

  constructor(
    private readonly audience: Audience,
    private seq: number,
  ) {}

  /** What is new in this snapshot. */
  advance(snapshot: Snapshot): Update[] {
    const { state, fault, live = [] } = snapshot;
    const updates = state === this.seen?.state && fault === this.seen.fault ? [] : this.changes(snapshot);
    this.seen = { state, fault };
    for (const [turn, arriving] of live) {
      const known = state[this.audience].turns.get(turn);
      if (known?.status === "running") updates.push(...this.arrivals(turn, known.seat, arriving));
    }
    return updates;
  }

  private changes({ state, fault }: Snapshot): Update[] {
    // An operator who owes an opening must not see the others', so events wait until it is given.
    this.blind = isBlind(state);
    const fresh = this.blind ? [] : state.events.filter(({ seq = 0 }) => seq > this.seq);
    this.seq = fresh.at(-1)?.seq ?? this.seq;
    const { status, phase } = planOf(state);
    return [
      ...fresh
        .filter((event) => this.audience === "operator" || isPublic(event))
        .map((event): Update => ({ type: "recorded", event })),
      { type: "status", status, phase, version: state[this.audience].version, fault },
    ];
  }

  private arrivals(turn: string, seat: string, arriving: LiveTurn): Update[] {
    const now = arriving.read();
    const before = this.sent.get(arriving) ?? { answer: 0, reasoning: 0 };
    this.sent.set(arriving, before);
    const updates: Update[] =
      now.notice && now.notice !== before.notice ? [{ type: "notice", turn, seat, text: now.notice }] : [];
    before.notice = now.notice;
    for (const part of this.blind ? [] : PARTS) {
      const from = before[part];
      if (now[part].length <= from) continue;
      before[part] = now[part].length;
      updates.push({ type: "delta", turn, seat, part, from, text: now[part].slice(from) });
    }
    return updates;
  }
}
