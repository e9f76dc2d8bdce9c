// An Ollama is called one seat at a time, and often has memory for one model, so each change of seat costs a load.
import type { Call } from "../../procedure.js";
import { hasFirstRules } from "../../setup.js";
import { type PublicView, turnsOf } from "../../state.js";

/**
 * A stage begins with the seat that spoke last, and ends with the one that speaks next, where that is known. Nobody
 * waits for a withheld chair, so its turns come after all others, together.
 */
export function inLoadOrder(view: PublicView, calls: Call[]): Call[] {
  const { seats, chair, writer, depth, form } = view.setup;
  const sharing = seats.filter(({ kind, local }) => kind === "ollama" && local).map(({ key }) => key);
  if (hasFirstRules(view.setup) || sharing.length < 2) return calls;
  const loaded = turnsOf(view, ({ seat, started }) => sharing.includes(seat) && started !== undefined).at(-1)?.seat;
  const afterReview = depth === "full" ? writer : form === "ballot" ? undefined : chair;
  const follows: Record<string, string | undefined> = { review: afterReview, ballot: chair, check: chair };
  const rank = ({ seat, kind, label }: Call): number => {
    if (!sharing.includes(seat)) return 0;
    if (label === "private") return 2;
    return seat === loaded ? -1 : Number(seat === follows[kind]);
  };
  return calls.toSorted((one, other) => rank(one) - rank(other));
}
