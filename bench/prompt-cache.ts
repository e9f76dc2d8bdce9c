// The time that a real Ollama chair spends reading its prompts over a full round, beside the same prompts on a cold cache.
// The saving is the share of each prompt that was sent before, so the question has a file attached.
import { setTimeout as sleep } from "node:timers/promises";
import { Ollama } from "ollama";
import type { Prompt } from "../sidecar/protocol/events.js";
import { MODELS, startOllama } from "../tests/real/support/ollama.js";
import { ms, note, report, sized, sum } from "./support/figures.js";
import { proseOfTokens } from "./support/prose.js";
import { AT_ONCE, Rig } from "./support/rig.js";

const MODEL = MODELS.tiny;
const CONTEXT_TOKENS = 8192;
const REPLY_WORDS = sized(60, 5);
const TURN_TOKENS = sized(100, 16);
const FILE_TOKENS = sized(5000, 20);

async function readingMs(ollama: Ollama, { messages, schema }: Prompt): Promise<number> {
  const options = { num_ctx: CONTEXT_TOKENS, num_predict: 1 };
  return (await ollama.chat({ model: MODEL, messages, format: schema, options })).prompt_eval_duration / 1e6;
}

/** Unloads the model with its cache, then loads and exercises it, so that a cold prompt pays only for being read. */
async function evict(ollama: Ollama): Promise<void> {
  await ollama.generate({ model: MODEL, prompt: "", keep_alive: 0 });
  for (let look = 0; (await ollama.ps()).models.length > 0; look++) {
    if (look === 600) throw new Error("Ollama did not unload the model.");
    await sleep(50);
  }
  await ollama.generate({ model: MODEL, prompt: "1", raw: true, options: { num_ctx: CONTEXT_TOKENS, num_predict: 2 } });
}

export function run(): Promise<void> {
  return Rig.use(async (rig) => {
    const { url, stop } = await startOllama();
    rig.closers.push(stop);
    const ollama = new Ollama({ host: url });
    const options = { temperature: 0, seed: 1 };
    const chair = {
      kind: "ollama",
      model: MODEL,
      url,
      context_tokens: CONTEXT_TOKENS,
      max_tokens: TURN_TOKENS,
      options,
    };
    // With no cap on a turn, a quarter of the context is kept for the reply. The file is then cut afresh at each stage.
    const table = { depth: "full", writer: "ann", budget: { turn_tokens: TURN_TOKENS } };
    const clerk = await rig.clerk(rig.home({ chair, table }));
    await rig.setPace({ ...AT_ONCE, words: REPLY_WORDS, writes: 1 });

    await evict(ollama);
    const files = [{ name: "notes.md", text: proseOfTokens(FILE_TOKENS) }];
    const { id, turns } = await clerk.round({ files });
    const chairs = turns.filter(({ seat }) => seat === "chair");
    const warm = chairs.map(({ reply }) => reply?.usage.prompt_ms ?? Number.NaN);
    const cold: number[] = [];
    for (const { turn } of chairs) {
      await evict(ollama);
      cold.push(await readingMs(ollama, await clerk.prompt(id, turn)));
    }
    report(
      `Prompt evaluation with a file of ${FILE_TOKENS} tokens, against a cold cache`,
      sum(warm) / sum(cold),
      0.5,
      "×",
    );
    for (const [index, { turn, reply }] of chairs.entries())
      note(`${turn}, ${reply?.usage.input} tokens: ${ms(warm[index]!)}, cold ${ms(cold[index]!)}`);
    note(`The chair is ${MODEL}; three stand-ins reply with ${REPLY_WORDS} words; one round each`);
  });
}
