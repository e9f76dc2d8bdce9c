// Over a full round with a file, the input that a provider's cache cannot serve. The stand-in follows documented rules.
import { countTokens } from "../sidecar/protocol/tokens.js";
import { callsOfRound } from "./support/counted.js";
import { note, report, sum } from "./support/figures.js";
import { proseOfTokens } from "./support/prose.js";
import { AT_ONCE, Rig, SEATS } from "./support/rig.js";

const FILE_TOKENS = 5000;

export function run(): Promise<void> {
  const text = proseOfTokens(FILE_TOKENS);
  const request = { files: [{ name: "notes.md", text }] };
  return Rig.use(async (rig) => {
    for (const kind of ["openai", "anthropic"] as const) {
      const calls = await callsOfRound(rig, { kind, seats: SEATS, request });
      const input = sum(calls.map(({ billed }) => billed?.input ?? Number.NaN));
      const cached = sum(calls.map(({ billed }) => billed?.cached ?? 0));
      report(`Input that the cache of kind ${kind} cannot serve, over all input`, 1 - cached / input, 0.5, "×");
      note(`${calls.length} calls, ${input} tokens, ${cached} of them cached`);
    }
    note(`Four seats, a file of ${countTokens(text)} tokens, replies of ${AT_ONCE.words} words`);
  });
}
