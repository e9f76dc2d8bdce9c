import type { Vector } from "./vectors.js";

/** A piece of text that memory keeps, and where it came from. */
export interface Passage {
  text: string;
  source: string;
}

export interface Hit extends Passage {
  /** Higher is better. Scores compare within one search only. */
  score: number;
}

export interface SearchOptions {
  /** The most hits to give: 1 to 100, 8 by default. */
  limit?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface SourceSummary {
  source: string;
  passages: number;
  /** When its newest passage was stored, in ISO 8601. */
  added: string;
  /** How its text begins. */
  words: string;
  /** It follows a file on disk, so it is changed by changing that file. */
  file: boolean;
}

/** What `remember` does when its source already holds another text. `rename` takes a name such as "notes.txt (2)". */
export const IF_HELD = ["add", "replace", "rename", "refuse"] as const;
export type IfHeld = (typeof IF_HELD)[number];

export interface Progress {
  /** `reading` counts files; `indexing` counts passages. */
  stage: "reading" | "indexing";
  done: number;
  total: number;
}

export type OnProgress = (progress: Progress) => void;

/** How many passages a change stored, left as they were, and dropped. */
export interface Change {
  added: number;
  unchanged: number;
  removed: number;
}

/** Finds passages by their vectors. Each call names its index, and an index that does not exist is empty. */
export interface VectorIndex {
  count(name: string): Promise<number>;
  put(name: string, ids: readonly number[], vectors: readonly Vector[]): Promise<void>;
  remove(name: string, ids: readonly number[]): Promise<void>;
  /** The ids of the `count` passages nearest to each of the vectors. */
  nearest(name: string, vectors: readonly Vector[], count: number): Promise<number[]>;
  discard(name: string): Promise<void>;
  close(): Promise<void>;
}
