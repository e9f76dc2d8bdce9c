import type { Hit, SearchOptions } from "../../../tokenspace/types.js";

/**
 * What the clerk needs of the chair's memory. A failure is a Refusal: `forbidden` when text would leave the machine
 * (none has been sent), `unavailable` when the embedder or Chroma is down.
 */
export interface Recall {
  /** Refuses unless the embedder and Chroma are local. An embedder that is down passes, and is asked again before use. */
  assertLocal(): Promise<void>;
  /** Best first. Nothing when nothing is relevant; an empty memory needs neither the embedder nor Chroma. */
  search(text: string, options?: SearchOptions): Promise<Hit[]>;
  /** Whether it has anything under this source. It needs neither the embedder nor Chroma. */
  holds?(source: string): Promise<boolean>;
}

/** The source under which a round's minutes are remembered. */
export const minutesSource = (id: string): string => `minutes of round ${id}`;
