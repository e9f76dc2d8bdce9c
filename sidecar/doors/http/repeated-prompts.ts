import { isDeepStrictEqual } from "node:util";
import type { RoundView, Upcoming } from "../../present/view.js";

/** No seat reads this many characters whole, so each prompt is a context's worth of excerpts. */
const HUGE_FILES = 4_000_000;

type SentCall = Omit<Upcoming, "prompt"> & ({ prompt: Upcoming["prompt"] } | { same_as: string });
export type SentView = Omit<RoundView, "upcoming"> & { upcoming: SentCall[] };

/** For the API: with huge files, a call whose prompt is an earlier call's names that turn in its place. */
export function withoutRepeats(view: RoundView): SentView {
  if (view.files.reduce((sum, { characters }) => sum + characters, 0) < HUGE_FILES) return view;
  const upcoming = view.upcoming.map(({ prompt, ...call }): SentCall => {
    const first = view.upcoming.find((other) => isDeepStrictEqual(other.prompt, prompt));
    return first && first.turn !== call.turn ? { ...call, same_as: first.turn } : { ...call, prompt };
  });
  return { ...view, upcoming };
}

export function withRepeats(view: SentView): RoundView {
  const promptOf = (call: SentCall | undefined): Upcoming["prompt"] => {
    if (!call) throw new Error("The sidecar named a call that it did not send.");
    return "prompt" in call ? call.prompt : promptOf(view.upcoming.find(({ turn }) => turn === call.same_as));
  };
  return { ...view, upcoming: view.upcoming.map((call) => ({ ...call, prompt: promptOf(call) })) };
}
