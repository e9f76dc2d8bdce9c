import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { addFiles } from "../../sidecar/adapters/memory/add-files.js";
import { ollamaEmbedder } from "../../tokenspace/embedder.js";
import { TokenSpace } from "../../tokenspace/token-space.js";
import { cosine } from "../../tokenspace/vectors.js";
import { startEmbedder } from "../stand-ins/embedder.js";

/** Chroma needs Python, so the quick tests keep their vectors in a map. tests/real/memory.test.ts runs Chroma. */
function mapIndex() {
  const indexes = new Map();
  const of = (name) => indexes.get(name) ?? indexes.set(name, new Map()).get(name);
  return {
    indexes,
    count: async (name) => of(name).size,
    async put(name, ids, vectors) {
      for (const [place, id] of ids.entries()) of(name).set(id, vectors[place]);
    },
    async remove(name, ids) {
      for (const id of ids) of(name).delete(id);
    },
    nearest: async (name, vectors, count) =>
      vectors.flatMap((asked) => {
        const sorted = [...of(name)].sort(([, one], [, other]) => cosine(asked, other) - cosine(asked, one));
        return sorted.slice(0, count).map(([id]) => id);
      }),
    discard: async (name) => void indexes.delete(name),
    close: async () => {},
  };
}

/** A home and a folder of notes, removed when the test ends. */
export function memoryScratch() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "roundtable-memory-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const home = join(root, "home");
  const notes = join(root, "notes");
  return {
    root,
    home,
    notes,
    write(name, content) {
      const path = join(notes, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return path;
    },
    /** The files under the home that hold this text. */
    holding: (text) =>
      readdirSync(home, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(text))
        .map(({ name }) => name),
  };
}

export async function memorySpace() {
  const scratch = memoryScratch();
  const embedder = await startEmbedder();
  onTestFinished(() => embedder.stop());
  const index = mapIndex();
  function open(model = "words") {
    const opened = new TokenSpace(
      join(scratch.home, "tokenspace"),
      ollamaEmbedder(embedder.url, model, async () => {}),
      index,
    );
    onTestFinished(() => opened.close());
    return opened;
  }
  const space = open();
  return {
    ...scratch,
    embedder,
    index,
    open,
    space,
    add: (...paths) => addFiles(space, scratch.home, paths.length > 0 ? paths : [scratch.notes]),
    found: async (query, within = space) => (await within.search(query)).map(({ text }) => text),
  };
}

export const jsonl = (notes) => notes.map((note) => JSON.stringify(note)).join("\n");
