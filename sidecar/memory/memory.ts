import { type MemorySettings, memorySettings } from "../../tokenspace/settings.js";
import type { Change, Hit, OnProgress, Passage, SearchOptions, SourceSummary } from "../../tokenspace/types.js";
import { assertLocal } from "./locality.js";

export type { Hit, Passage, SourceSummary };

export interface AddReport extends Change {
  files: number;
  /** Files that could not be read. The rest of the batch was added. */
  failed: { path: string; reason: string }[];
  /** Files in the folders that are of no kind that memory reads. */
  skipped: string[];
}

export interface MemoryStatus {
  passages: number;
  sources: number;
  /** Passages that are stored and still wait for their place in the index. */
  pending: number;
  embedder: string;
}

/**
 * The chair's memory. A failure is a Refusal: `forbidden` when text would leave the machine (none has been sent),
 * `unavailable` when the embedder or Chroma is down.
 */
export interface Memory {
  /** Refuses unless the embedder and Chroma are local. An embedder that is down passes: nothing can reach it. */
  assertLocal(): Promise<void>;
  /** Best first. Nothing when nothing is relevant; an empty memory needs neither the embedder nor Chroma. */
  search(text: string, options?: SearchOptions): Promise<Hit[]>;
  /** Brings files and folders up to date. After an interruption, the next call does what is left. */
  add(paths: readonly string[], progress?: OnProgress): Promise<AddReport>;
  /** Keeps a text under a source's name, beside whatever that source already holds. */
  remember(text: string, source: string): Promise<Change>;
  list(): Promise<SourceSummary[]>;
  /** Erases a source, a file or a folder, and says how many passages went. Refuses with `not_found` if none did. */
  forget(source: string): Promise<number>;
  /** Every passage, in the order in which `add` should read them back. */
  export(): AsyncIterable<Passage>;
  /** Builds the index afresh from the stored passages, and says how many there are. */
  reindex(progress?: OnProgress): Promise<number>;
  /** Reads only the stored passages, so it works while the embedder and Chroma are down. */
  status(): Promise<MemoryStatus>;
  close(): Promise<void>;
}

export interface MemoryOptions {
  home: string;
  config: { memory?: MemorySettings | undefined; trusted_hosts?: readonly string[] | undefined };
}

/** Does no I/O and loads nothing heavy until a method is called. */
export function openMemory({ home, config }: MemoryOptions): Memory {
  const settings = config.memory ?? memorySettings.parse({});
  const guard = () => assertLocal(settings, config.trusted_hosts ?? []);
  let opening: ReturnType<typeof load> | undefined;
  const load = async () => (await import("./open-space.js")).openSpace(home, settings, guard);
  const space = () => {
    opening ??= load();
    return opening;
  };

  return {
    assertLocal: guard,
    search: async (text, options) => (await space()).search(text, options),
    add: async (paths, progress) => (await import("./add-files.js")).addFiles(await space(), paths, progress),
    remember: async (text, source) => (await space()).remember(text, source),
    list: async () => (await space()).list(),
    forget: async (source) => (await space()).forget(source),
    async *export() {
      yield* (await space()).export();
    },
    reindex: async (progress) => (await space()).reindex(progress),
    status: async () => ({ ...(await space()).count(), embedder: settings.embedder.model }),
    close: async () => (await opening)?.close(),
  };
}
