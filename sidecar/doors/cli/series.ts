import { paragraphs } from "../../../base/text.js";
import type { ClerkClient } from "../../clerk/client.js";
import type { RoundRequest } from "../../clerk/request.js";
import { blockMarkdown } from "../../present/markdown.js";
import type { RoundView } from "../../present/view.js";
import { attend, holdRound, printResult, type RunOptions } from "./run-round.js";
import { askOperator, isAttended, print, printJson, say } from "./terminal.js";

function tabulate(
  rounds: readonly RoundView[],
  outcomes: Record<string, number>,
  prediction: string | undefined,
): string {
  const rows = rounds.map((view, index) => [
    String(index + 1),
    view.id,
    view.report?.headline ?? view.status,
    String(view.turns.length),
    view.ledger
      .filter(({ disposition }) => disposition !== "PENDING")
      .map(({ name, disposition, supports }) => `${name}: ${disposition} ${supports.join(", ")}`.trim())
      .join("; "),
  ]);
  return paragraphs(
    prediction && blockMarkdown({ type: "quote", by: "Predicted beforehand", text: prediction, label: "public" }),
    blockMarkdown({ type: "table", head: ["Run", "Round", "Ended", "Turns", "Positions"], rows }),
    blockMarkdown({
      type: "list",
      items: Object.entries(outcomes).map(([outcome, count]) => `${outcome}: ${count} of ${rounds.length}`),
    }),
  );
}

/** The same round several times, under one preflight and with no pauses. Each record holds the prediction. */
export async function runSeries(
  clerk: ClerkClient,
  given: RoundRequest,
  times: number,
  options: RunOptions,
): Promise<void> {
  const asks = given.prediction === undefined && isAttended() && !options.yes && !options.dryRun;
  const prediction =
    given.prediction ?? ((asks && (await askOperator("Your prediction, if you have one: "))) || undefined);
  const request = { ...given, prediction };
  const unpaused = { ...options, pause: false };
  say(`This is a series: the round below will be held ${times} times.`);

  let last = await holdRound(clerk, request, unpaused);
  if (last.status === "preflight") return printResult(last, options);
  const rounds = [last];
  while (rounds.length < times && last.outcome !== null && last.outcome !== "STOPPED") {
    say(`Run ${rounds.length + 1} of ${times}`);
    last = await attend(clerk, await clerk.convene({ ...request, go: true, no_pause: true }), unpaused);
    rounds.push(last);
  }

  const outcomes: Record<string, number> = {};
  for (const { outcome, status } of rounds) outcomes[outcome ?? status] = (outcomes[outcome ?? status] ?? 0) + 1;
  const series = rounds.map(({ id, status, outcome, record, ledger }) => ({ id, status, outcome, record, ledger }));
  if (options.json) printJson({ ...last, series, outcomes });
  else print(tabulate(rounds, outcomes, last.prediction));
}
