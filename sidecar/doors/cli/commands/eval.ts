import { type Command, Option } from "commander";
import type { EvalFlags } from "../eval/command.js";
import { wholeNumber } from "../flags.js";

export function register(program: Command): void {
  program
    .command("eval")
    .description("Measure whether a table beats its seats alone, on questions with known answers")
    .argument("<file...>", "questions and answers as CSV or JSON Lines; those with options are put to a ballot")
    .option("--table <key>", "the table to measure")
    .option("--limit <n>", "take a fair sample of this many questions", wholeNumber)
    .addOption(
      new Option("--depth <depth>", "for open questions, in place of the table's").choices([
        "quick",
        "full",
        "classic",
      ]),
    )
    .option("--rival", "also ask the best seat as many times as the table has calls")
    .option("--check", "also measure the check, on errors planted in right answers")
    .option("--dry-run", "stop at the preflight")
    .addOption(new Option("--report", "report what is done so far, and call nobody").conflicts("dryRun"))
    .option("-y, --yes", "confirm the preflight")
    .option("--json", "print one JSON object")
    .action(async (files: string[], flags: EvalFlags) => {
      const { homePath } = await import("../../../../base/paths.js");
      const { evaluate } = await import("../eval/command.js");
      await evaluate(homePath(), files, flags);
    });
}
