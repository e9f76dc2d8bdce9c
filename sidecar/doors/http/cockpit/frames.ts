import { setTimeout as sleep } from "node:timers/promises";
import type { RoundView } from "../../../present/view.js";

/** However fast the seats stream, a page gets at most one frame in this time. */
const FRAME_MS = 80;

/** What a running turn has added since the frame before. */
export interface Growth {
  turn: string;
  answer: string;
  reasoning: string;
  notice?: string;
}

/** A stream always begins with the whole view, so a page that reconnects can neither miss nor double anything. */
export type Frame = { view: RoundView } | { growth: Growth[] };

const standingOf = ({ version, status, notices }: RoundView): string => `${version} ${status} ${notices.length}`;

/** Nothing if some text has changed other than by growing. */
function growthBetween(before: RoundView, now: RoundView): Growth[] | undefined {
  const growth: Growth[] = [];
  for (const [index, { turn, live }] of now.turns.entries()) {
    if (!live) continue;
    const { answer = "", reasoning = "", notice } = before.turns[index]?.live ?? {};
    if (!live.answer.startsWith(answer) || !live.reasoning.startsWith(reasoning)) return undefined;
    const added = { answer: live.answer.slice(answer.length), reasoning: live.reasoning.slice(reasoning.length) };
    if (added.answer || added.reasoning || live.notice !== notice) growth.push({ turn, ...added, notice: live.notice });
  }
  return growth;
}

export async function* framesOf(views: AsyncIterable<RoundView>): AsyncGenerator<Frame> {
  let before: RoundView | undefined;
  for await (const view of views) {
    const growth = before && standingOf(before) === standingOf(view) ? growthBetween(before, view) : undefined;
    before = view;
    if (growth?.length === 0) continue;
    yield growth ? { growth } : { view };
    await sleep(FRAME_MS);
  }
}
