import { type Command, Option } from "commander";
import type { EvalFlags } from "../eval/command.js";
import { wholeNumber } from "../flags.js";

export function register(program: Command): void {
  program
    .command("eval")
    .description("Measure whether a table beats its seats alone, on questions with known answers")
    .argument("<file...>", "questions as JSON Lines, or in BIG-Bench Hard's format")
    .option("--table <key>", "the table to measure")
    .option("--limit <n>", "take a fair sample of this many questions", wholeNumber)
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
