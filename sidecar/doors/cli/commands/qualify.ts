import type { Command } from "commander";
import { many } from "../flags.js";

interface QualifyFlags {
  table?: string;
  seat?: string[];
  dryRun?: boolean;
  yes?: boolean;
  json?: boolean;
}

async function qualify(flags: QualifyFlags): Promise<void> {
  const { homePath } = await import("../../../../base/paths.js");
  const { loadSample } = await import("../qualify/sample.js");
  const { qualificationMarkdown, scoreOf } = await import("../qualify/score.js");
  const { withClient } = await import("../open-client.js");
  const { holdRound, printResult } = await import("../run-round.js");
  const { print, printJson, say } = await import("../terminal.js");

  const sample = loadSample();
  const request = { procedure: "review" as const, table: flags.table, seats: flags.seat, files: [sample.file] };
  const view = await withClient(homePath(), (clerk) => holdRound(clerk, request, { ...flags, pause: false }));
  if (view.status !== "ended") {
    printResult(view, flags);
    say("Only a whole run is scored: run qualify again for the score.");
    return;
  }
  const score = scoreOf(view, sample);
  if (flags.json) printJson({ id: view.id, record: view.record, ...score });
  else print(qualificationMarkdown(score));
  say(`\nThe review is round ${view.id}. Record: ${view.record}`);
}

export function register(program: Command): void {
  program
    .command("qualify")
    .description("Test a table on a sample with planted errors, before trusting it with a book")
    .option("--table <key>", "the table to test")
    .option("--seat <key>", "seat this one in place of the table's own; repeat for more", many)
    .option("--dry-run", "stop at the preflight")
    .option("-y, --yes", "confirm the preflight")
    .option("--json", "print one JSON object")
    .action(qualify);
}
