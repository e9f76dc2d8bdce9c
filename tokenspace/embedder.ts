import { availableParallelism } from "node:os";
import { z } from "zod";
import { OllamaError, ollamaAt } from "../base/ollama.js";
import { piecesOf } from "../base/passages.js";
import { Refusal } from "../base/refusal.js";
import { withDeadline } from "../base/waiting.js";
import { blend, type Vector } from "./vectors.js";

export interface Embedder {
  readonly model: string;
  /** One vector for each text, in order. Some models embed a question otherwise than the passage that answers it. */
  embed(texts: readonly string[], role: "query" | "passage", signal: AbortSignal): Promise<Vector[]>;
}

const DEADLINE_SECONDS = 240;
/** A passage's headings come on top of its chunk, and should not cost a second piece. */
const PIECE_CHARACTERS = 1500;
const PIECES_IN_A_REQUEST = 32;
/** Ollama's threads spin while they wait for each other, so taking every core of a busy machine is many times slower. */
const THREADS = Math.min(8, Math.ceil(availableParallelism() / 2));

const reply = z.object({ embeddings: z.array(z.array(z.number()).min(1)) });

/** Nomic's models were trained with these prefixes, and Ollama does not add them. */
function prefixOf(model: string, role: "query" | "passage"): string {
  if (!/nomic-embed-text/i.test(model)) return "";
  return role === "query" ? "search_query: " : "search_document: ";
}

/** `guard` runs before any text is sent, and stops that by throwing. */
export function ollamaEmbedder(url: string, model: string, guard: (signal: AbortSignal) => Promise<void>): Embedder {
  return {
    model,
    async embed(texts, role, signal) {
      await guard(signal);
      // Ollama would drop the end of a long text unsaid, so such a text is embedded in pieces.
      const pieces = texts.map((text) => piecesOf(text, PIECE_CHARACTERS));
      const inputs = pieces.flat().map((piece) => prefixOf(model, role) + piece);
      const embeddings: number[][] = [];
      for (let start = 0; start < inputs.length; start += PIECES_IN_A_REQUEST) {
        embeddings.push(...(await request(url, model, inputs.slice(start, start + PIECES_IN_A_REQUEST), signal)));
      }
      return pieces.map(({ length }) => blend(embeddings.splice(0, length)));
    },
  };
}

export function embedderDown(url: string, cause: string): Refusal {
  const mend = "Start Ollama, or correct memory.embedder.url in the config.";
  return new Refusal("unavailable", `Memory's embedder at ${new URL(url).origin} ${cause}. ${mend}`);
}

async function request(url: string, model: string, input: string[], signal: AbortSignal): Promise<number[][]> {
  const deadline = withDeadline(DEADLINE_SECONDS, signal);
  const noEmbeddings = (cause: string): Refusal =>
    new Refusal(
      "unavailable",
      `"${model}" gave no embeddings (${cause}). Check that memory.embedder names an embedding model on a running Ollama.`,
    );
  const body = await ollamaAt(url, deadline)
    .embed({ model, input, options: { num_thread: THREADS } })
    .catch((error: unknown) => {
      signal.throwIfAborted();
      if (!(error instanceof OllamaError)) {
        throw embedderDown(
          url,
          deadline.aborted ? `gave no answer in ${DEADLINE_SECONDS} seconds` : "cannot be reached",
        );
      }
      if (error.status !== 404 || !error.message)
        throw noEmbeddings(error.message.slice(0, 200) || `HTTP ${error.status}`);
      throw new Refusal("unavailable", `Ollama does not have memory's embedder. Get it with: ollama pull ${model}`);
    });
  const embeddings = reply.safeParse(body).data?.embeddings ?? [];
  if (embeddings.length === input.length && embeddings.every(({ length }) => length === embeddings[0]?.length)) {
    return embeddings;
  }
  throw noEmbeddings("its answer could not be read");
}
