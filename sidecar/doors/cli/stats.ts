import { openArchive } from "../../../audit/archive.js";
import { paragraphs } from "../../../base/text.js";
import { statsOf } from "../../app/stats.js";
import { OPERATOR } from "../../clerk/callers.js";
import { readSnapshot } from "../../clerk/open-rounds.js";
import { RoundFinder } from "../../clerk/round-list.js";
import { stateView } from "../../clerk/snapshot.js";
import { blockMarkdown } from "../../present/markdown.js";
import { STATS_ROUNDS, statsBlocks } from "../../present/stats.js";
import { print, printJson } from "./terminal.js";

/** It needs only the records: no config, no sidecar and no lock. */
export async function showStats(
  home: string,
  { limit = STATS_ROUNDS, json }: { limit?: number; json?: boolean },
): Promise<void> {
  const archive = openArchive({ home });
  const list = await new RoundFinder(archive).list(OPERATOR, { limit });
  const stats = await statsOf(list, async (id) => stateView((await readSnapshot(archive, id)).state, "operator"));
  if (json) printJson(stats);
  else print(paragraphs(...statsBlocks(stats).map(blockMarkdown)));
}
