// 200 real kills, half of `roundtable ask` and half of `roundtable serve`, two at a time.
import { type Kill, killRepeatedly } from "../tests/support/kills/kills.js";
import { note, sized, sum } from "./support/figures.js";

const KILLS_IN_A_HOME = sized(10, 2);
const HOMES_FOR_A_DOOR = sized(10, 1);

export async function run(): Promise<void> {
  const homes = (["ask", "serve"] as const)
    .flatMap((door) => Array<typeof door>(HOMES_FOR_A_DOOR).fill(door))
    .entries();
  const kills: Kill[] = [];
  const failures: unknown[] = [];
  const work = async (): Promise<void> => {
    for (const [index, door] of homes) {
      const made = await killRepeatedly(door, KILLS_IN_A_HOME, 1000 * (index + 1)).catch((error) => {
        failures.push(error);
        return [];
      });
      kills.push(...made);
    }
  };
  await Promise.all([work(), work()]);
  if (failures.length > 0) throw new AggregateError(failures, `Kills broke a promise in ${failures.length} homes.`);

  const total = (name: "acknowledged" | "finishedTurns" | "children"): number => sum(kills.map((kill) => kill[name]));
  const stages = ["empty", "preflight", "opening", "review", "synthesis", "check", "minutes", "ended"];
  const tally = stages.map((stage) => `${stage} ${kills.filter((kill) => kill.stage === stage).length}`);
  console.log(`met     ${kills.length} kills: every record verifies, and every round that had begun was finished`);
  note(`None lost of ${total("acknowledged")} acknowledged events`);
  note(`None repeated of ${total("finishedTurns")} finished turns`);
  note(`None left of ${total("children")} child processes that were running at a kill`);
  note(`The record at the kill: ${tally.join(", ")}`);
}
