import { resolve } from "node:path";
import { ensureHome } from "../../../base/paths.js";
import { isRefusal, Refusal } from "../../../base/refusal.js";
import type { TokenSpace } from "../../../tokenspace/token-space.js";
import type { Change, Hit, IfHeld, OnProgress, Passage, SourceSummary } from "../../../tokenspace/types.js";
import type { Recall } from "../../clerk/ports/recall.js";
import { type MemorySettings, memorySettings } from "../../config/memory.js";
import type { AddReport } from "./add-files.js";
import { assertLocalModel, assertLocalNames } from "./locality.js";

export type { AddReport, Hit, IfHeld, Passage, SourceSummary };

export interface MemoryStatus {
  passages: number;
  sources: number;
  /** Passages that are stored and still wait for their place in the index. */
  pending: number;
  embedder: string;
}

/** The chair's memory. Every method fails as those of `Recall` do. */
export interface Memory extends Recall {
  /** Brings files and folders up to date. After an interruption, the next call does what is left. */
  add(paths: readonly string[], progress?: OnProgress): Promise<AddReport>;
  /** Keeps a text under a source's name, by default beside whatever that holds, and says under which name. */
  remember(text: string, source: string, ifHeld?: IfHeld): Promise<Change & { source: string }>;
  /** With a query, only the sources that hold its words. */
  list(query?: string): Promise<SourceSummary[]>;
  /** A source's whole text. Refuses with `not_found` if there is none. */
  read(source: string): Promise<string>;
  /** The sources that `forget` would take passages from. */
  sourcesOf(name: string): Promise<string[]>;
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
  const trustedHosts = config.trusted_hosts ?? [];
  let opening: Promise<TokenSpace> | undefined;
  const space = (): Promise<TokenSpace> => {
    opening ??= import("./open-space.js").then(({ openSpace }) => openSpace(home, settings, trustedHosts));
    return opening;
  };

  async function assertLocal(): Promise<void> {
    assertLocalNames(settings, trustedHosts);
    await assertLocalModel(settings.embedder).catch((error: unknown) => {
      if (!isRefusal(error) || error.code !== "unavailable") throw error;
    });
  }

  return {
    assertLocal,
    search: async (text, options) => (await space()).search(text, options),
    async add(paths, progress) {
      await assertLocal();
      ensureHome(home);
      return (await import("./add-files.js")).addFiles(await space(), home, paths, progress);
    },
    async remember(text, source, ifHeld) {
      await assertLocal();
      ensureHome(home);
      return (await space()).remember(text, source, ifHeld);
    },
    list: async (query) => (await space()).list(query),
    read: async (source) => (await space()).read(source) || Promise.reject(unknown(source)),
    holds: async (source) => (await space()).sourcesOf(source).length > 0,
    sourcesOf: async (name) => (await space()).sourcesOf(await readingOf(await space(), name)),
    forget: async (name) => (await space()).forget(await readingOf(await space(), name)),
    async *export() {
      yield* (await space()).export();
    },
    reindex: async (progress) => (await space()).reindex(progress),
    status: async () => ({ ...(await space()).count(), embedder: settings.embedder.model }),
    close: async () => (await opening)?.close(),
  };
}

const unknown = (name: string): Refusal =>
  new Refusal("not_found", `Memory holds nothing from "${name}". "roundtable memory list" shows its sources.`);

/** A name is taken as a source first, and as a path only if no source has it. */
async function readingOf(space: TokenSpace, name: string): Promise<string> {
  const { canonical } = await import("./find-files.js");
  const readings = name.trim() ? [name, resolve(name), await canonical(name)] : [];
  const reading = readings.find((each) => space.sourcesOf(each).length > 0);
  if (reading !== undefined) return reading;
  // Forgetting that was cut short has dropped the passages and left their bytes, so asking again finishes it.
  await space.forget(name);
  throw unknown(name);
}
