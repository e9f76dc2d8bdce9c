import { isPublic, type Recorded } from "../protocol/events.js";
import { planOf, type Status } from "../protocol/plan.js";
import type { Audience } from "../protocol/state.js";
import { isBlind } from "../protocol/view.js";
import type { Rooms } from "./rooms.js";
import type { Snapshot } from "./snapshot.js";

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
  rooms: Rooms,
  id: string,
  first: () => Promise<Snapshot>,
  signal?: AbortSignal,
): AsyncGenerator<Snapshot> {
  let latest: Snapshot | undefined;
  let wake = (): void => undefined;
  const onAbort = (): void => wake();
  const unwatch = rooms.watch(id, (snapshot) => {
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
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    unwatch();
    signal?.removeEventListener("abort", onAbort);
  }
}

/** Turns snapshots into what is new for one reader. */
export async function* updates(
  source: AsyncIterable<Snapshot>,
  audience: Audience,
  after: number,
): AsyncGenerator<Update> {
  const sent = new WeakMap<object, { answer: number; reasoning: number; notice?: string }>();
  let cursor = after;
  let told = "";
  for await (const { state, live = new Map(), fault } of source) {
    // An operator who owes an opening must not see the others', so events wait until it is given.
    const blind = isBlind(state);
    const start = state.events.findLastIndex(({ seq }) => seq !== undefined && seq <= cursor) + 1;
    for (const event of blind ? [] : state.events.slice(start)) {
      if (event.seq === undefined) break;
      cursor = event.seq;
      if (audience === "operator" || isPublic(event)) yield { type: "recorded", event };
    }
    const { status, phase } = planOf(state);
    const update = { type: "status", status, phase, version: state[audience].version, fault } as const;
    if (JSON.stringify(update) !== told) yield update;
    told = JSON.stringify(update);

    for (const [turn, arriving] of [...live]) {
      const { seat, status: turnStatus } = state[audience].turns.get(turn) ?? {};
      if (seat === undefined || turnStatus !== "running") continue;
      const now = arriving.read();
      const before = sent.get(arriving) ?? { answer: 0, reasoning: 0 };
      sent.set(arriving, before);
      if (now.notice && now.notice !== before.notice) yield { type: "notice", turn, seat, text: now.notice };
      before.notice = now.notice;
      for (const part of blind ? [] : (["reasoning", "answer"] as const)) {
        const from = before[part];
        before[part] = Math.max(from, now[part].length);
        if (now[part].length > from) yield { type: "delta", turn, seat, part, from, text: now[part].slice(from) };
      }
    }
  }
}
