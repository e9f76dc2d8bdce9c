import type { VNode } from "preact";
import { type Stats, statsBlocks } from "../../present/stats.js";
import { useLoaded, useTitle } from "./hooks.js";
import { Alert } from "./parts/controls.js";
import { Blocks } from "./round/blocks.js";

const TITLE = "Each seat's record";

export function StatsPage(): VNode {
  useTitle(TITLE);
  const { value: stats, problem } = useLoaded<Stats>("/api/stats");
  return (
    <div class="page stack loose">
      <h1>{TITLE}</h1>
      <Alert problem={problem} />
      {stats && <Blocks section={{ title: TITLE, blocks: statsBlocks(stats) }} />}
      {!stats && !problem && (
        <p class="soft" role="status">
          Reading your rounds…
        </p>
      )}
    </div>
  );
}
