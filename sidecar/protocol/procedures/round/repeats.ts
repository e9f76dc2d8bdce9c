import { memoize } from "../../../../base/memoize.js";
import type { Reply } from "../../events.js";
import { folded } from "../../reply.js";
import { type Turn, turnsOf, type View } from "../../state.js";

const SAMPLE_LENGTH = 6000;
const RUN_WORDS = 4;
/** Fewer words than this, such as "I agree with A", can match by chance. */
const LEAST_WORDS = 8;
const REPEATED_SHARE = 0.85;
const MOST_RUNS = 40;

const sampleOf = memoize((reply: Reply) => folded(reply.text.slice(0, SAMPLE_LENGTH * 2)));

/** The opening or recent review whose words this review merely says again, if there is one. */
export function repeatedTurn(view: View, review: Turn, reason: string): string | undefined {
  const words = folded(reason.slice(0, SAMPLE_LENGTH)).split(" ");
  if (words.length < LEAST_WORDS) return undefined;
  const count = Math.min(MOST_RUNS, Math.floor(words.length / RUN_WORDS));
  const runs = Array.from({ length: count }, (_, index) => {
    const start = Math.floor((index * words.length) / count);
    return words.slice(start, start + RUN_WORDS).join(" ");
  });
  const isRecent = (turn: Turn): boolean =>
    turn.kind === "opening" || (turn.kind === "review" && turn.pass >= review.pass - 1);
  const isFirstAsking = (turn: Turn): boolean => turn.stage === review.stage && turn.seat === review.seat;
  return turnsOf(view, (turn) => isRecent(turn) && !isFirstAsking(turn)).find((turn) => {
    const earlier = turn.reply ? sampleOf(turn.reply) : "";
    let misses = 0;
    return runs.every((run) => earlier.includes(run) || ++misses <= count * (1 - REPEATED_SHARE));
  })?.turn;
}
