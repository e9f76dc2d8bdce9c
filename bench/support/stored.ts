import { linkSync } from "node:fs";
import { dirname, join } from "node:path";
import { transcriptPath } from "../../audit/paths.js";
import type { Rig } from "./rig.js";

/** A home with `count` stored rounds: one that was really held, and hard links to its files under other ids. */
export async function homeWithRounds(rig: Rig, count: number): Promise<string> {
  const home = rig.home();
  const { record } = await (await rig.clerk(home)).round();
  for (let index = 1; index < count; index++) {
    const copy = join(dirname(record), `2025-01-01-stored${index}.jsonl`);
    linkSync(record, copy);
    linkSync(transcriptPath(record), transcriptPath(copy));
  }
  return home;
}
