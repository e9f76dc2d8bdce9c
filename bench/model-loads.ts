// How often an Ollama with memory for one model must load another, over a full round of three. Each change is a load.
import { callsOfRound } from "./support/counted.js";
import { note, report } from "./support/figures.js";
import { Rig, SEATS } from "./support/rig.js";

// A stage can begin with the model that ended the one before. Who writes is known only after the review, unless it is set.
const TABLES = [
  // Openings 3, review 2, the writer 1, and two checks, of which the chair's is last and runs on into its minutes.
  { name: "a writer chosen by the review", table: {}, fewest: 8 },
  // The writer reviews last.
  { name: "a set writer", table: { writer: "ann" }, fewest: 7 },
  // Openings 2, review 1, check 1, and the chair's three turns together.
  { name: "a set writer and a chair with memory", table: { writer: "ann", memory: true }, fewest: 5 },
];

export function run(): Promise<void> {
  return Rig.use(async (rig) => {
    for (const { name, table, fewest } of TABLES) {
      const calls = await callsOfRound(rig, { kind: "ollama", seats: SEATS.slice(0, 3), table });
      const loads = calls.map(({ model }) => model).filter((model, at, models) => model !== models[at - 1]);
      report(`With ${name}`, loads.length, fewest, "loads");
      note(`${calls.length} calls: ${loads.join(", ")}`);
    }
  });
}
