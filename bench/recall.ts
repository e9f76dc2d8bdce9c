import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { installChroma } from "../sidecar/adapters/memory/install-chroma.js";
import { openMemory } from "../sidecar/adapters/memory/memory.js";
import { memorySettings } from "../sidecar/config/memory.js";
import { MODELS, startOllama } from "../tests/real/support/ollama.js";
import { startEmbedder } from "../tests/stand-ins/embedder.js";
import { ownChroma } from "../tokenspace/chroma-index.js";
import { ollamaEmbedder } from "../tokenspace/embedder.js";
import type { Passage } from "../tokenspace/types.js";

const DATA = process.env.BENCH_LOCOMO ?? fileURLToPath(new URL("../../shared/data/locomo", import.meta.url));
const DEPTH = 10;

/** Model-written questions that no conversation is about. */
const UNRELATED = [
  "What is the melting point of gallium?",
  "Should we shard the orders table or add a read replica?",
  "How is stamp duty worked out on a second home?",
  "Explain the causes of the Thirty Years' War.",
  "Why is the sky on Mars red?",
  "Is a carbon tax better than cap and trade?",
  "What dose of ibuprofen is safe with lithium?",
  "How do I bleed the brakes on a tractor?",
  "What does a force majeure clause cover?",
  "Who first measured the speed of light?",
];

interface Conversation {
  notes: Passage[];
  /** `evidence` holds places in `notes`. */
  questions: { text: string; evidence: number[] }[];
}

/** A turn is a note, and its day's date the source. Category 5 has no true answer, and some ids name no turn. */
function readConversation(path: string): Conversation {
  const data = JSON.parse(readFileSync(path, "utf8"));
  const notes: Passage[] = [];
  const places = new Map<string, number>();
  for (let day = 1; data[`session_${day}`]; day++) {
    for (const { speaker, text, dia_id } of data[`session_${day}`]) {
      places.set(dia_id, notes.length);
      notes.push({ text: `${speaker}: ${text}`, source: data[`session_${day}_date_time`] });
    }
  }
  const questions = data.qa
    .filter(({ category }) => category <= 4)
    .map(({ question, evidence }) => {
      const ids = [...evidence.join(" ").matchAll(/D:?(\d+):(\d+)/g)].map(([, day, turn]) => `D${+day}:${+turn}`);
      return { text: question, evidence: [...new Set(ids)].flatMap((id) => places.get(id) ?? []) };
    });
  return { notes, questions: questions.filter(({ evidence }) => evidence.length > 0) };
}

/** Okapi BM25 with k1 = 1.2 and b = 0.75, on lower-case words as they stand. */
function plainBm25({ notes, questions }: Conversation): number[][] {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const documents = notes.map(({ text }) => wordsOf(text));
  const meanLength = documents.flat().length / documents.length;
  return questions.map(({ text }) => {
    const scores = documents.map(() => 0);
    for (const word of new Set(wordsOf(text))) {
      const counts = documents.map((words) => words.filter((held) => held === word).length);
      const matches = counts.filter(Boolean).length;
      const weight = Math.log(1 + (documents.length - matches + 0.5) / (matches + 0.5));
      for (const [place, count] of counts.entries()) {
        scores[place]! +=
          (weight * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * documents[place]!.length) / meanLength));
      }
    }
    return [...scores.keys()].sort((one, other) => scores[other]! - scores[one]!).slice(0, DEPTH);
  });
}

async function plainChroma({ notes, questions }: Conversation, url: string, folder: string): Promise<number[][]> {
  const embedder = ollamaEmbedder(url, MODELS.embedder, async () => {});
  const embed = (items: { text: string }[]) =>
    embedder.embed(
      items.map(({ text }) => text),
      "passage",
      new AbortController().signal,
    );
  const index = ownChroma(folder, installChroma);
  try {
    await index.put("plain", [...notes.keys()], await embed(notes));
    const found = [];
    for (const vector of await embed(questions)) found.push(await index.nearest("plain", [vector], DEPTH));
    return found;
  } finally {
    await index.close();
  }
}

async function tokenSpace({ notes, questions }: Conversation, url: string, folder: string) {
  const file = join(folder, "notes.jsonl");
  writeFileSync(file, notes.map((note) => JSON.stringify(note)).join("\n"));
  const config = { memory: memorySettings.parse({ embedder: { model: MODELS.embedder, url } }) };
  const memory = openMemory({ home: join(folder, "home"), config });
  const placeOf = (hit: Passage) => notes.findIndex(({ text, source }) => text === hit.text && source === hit.source);
  try {
    await memory.add([file]);
    const found = [];
    for (const { text } of questions) found.push((await memory.search(text, { limit: DEPTH })).map(placeOf));
    let silent = 0;
    for (const text of UNRELATED) if ((await memory.search(text)).length === 0) silent++;
    return { found, silent };
  } finally {
    await memory.close();
  }
}

/** Stands in front of Ollama and has each text embedded once, so that both methods get the very same vectors. */
async function embedOnce(url: string) {
  const known = new Map<string, number[]>();
  const front = await startEmbedder();
  front.embed = (text) => known.get(text);
  front.fault = async (path, body) => {
    const input = path === "/api/embed" ? body.input.filter((text) => !known.has(text)) : [];
    if (input.length === 0) return undefined;
    const response = await fetch(url + path, { method: "POST", body: JSON.stringify({ ...body, input }) });
    const answer = await response.json();
    if (!response.ok) return [response.status, answer];
    for (const [place, text] of input.entries()) known.set(text, answer.embeddings[place]);
    return undefined;
  };
  return front;
}

function printRow(name: string, columns: number[][]): void {
  const percent = (recalls: number[]) => ((100 * recalls.reduce((sum, one) => sum + one)) / recalls.length).toFixed(1);
  const cells = [String(columns[0]!.length), ...columns.map(percent)];
  console.log(name.padEnd(12) + cells.map((cell) => cell.padStart(12)).join(""));
}

export async function run(): Promise<void> {
  const files = readdirSync(DATA).filter((name) => name.endsWith(".json"));
  const scratch = mkdtempSync(join(tmpdir(), "roundtable-recall-"));
  const ollama = await startOllama();
  const embedder = await embedOnce(ollama.url);
  try {
    console.log(`Evidence recall at ${DEPTH} in percent, with ${MODELS.embedder}`);
    console.log(["", "Questions", "Chroma", "BM25", "TokenSpace"].map((cell) => cell.padStart(12)).join(""));
    const all: number[][] = [[], [], []];
    let silences = 0;
    for (const name of files) {
      const conversation = readConversation(join(DATA, name));
      const folder = mkdtempSync(join(scratch, "one-"));
      const { found, silent } = await tokenSpace(conversation, embedder.url, folder);
      const methods = [await plainChroma(conversation, embedder.url, folder), plainBm25(conversation), found];
      const recalls = methods.map((lists) =>
        conversation.questions.map(
          ({ evidence }, index) => evidence.filter((place) => lists[index]!.includes(place)).length / evidence.length,
        ),
      );
      printRow(name, recalls);
      for (const [method, column] of recalls.entries()) all[method]!.push(...column);
      silences += silent;
    }
    printRow("All", all);
    console.log(`Unrelated questions that found nothing: ${silences} of ${files.length * UNRELATED.length}`);
  } finally {
    await embedder.stop();
    await ollama.stop();
    rmSync(scratch, { recursive: true, force: true });
  }
}
