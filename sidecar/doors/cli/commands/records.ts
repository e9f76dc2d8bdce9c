import { type Command, Option } from "commander";
import { wholeNumber } from "../flags.js";

const actions = (): Promise<typeof import("../read-records.js")> => import("../read-records.js");

export function register(program: Command): void {
  program
    .command("list")
    .description("List rounds, newest first")
    .argument("[words...]", "only those that hold these words, anywhere")
    .option("--limit <n>", "how many", wholeNumber, 1000)
    .option("--json", "print one JSON object")
    .action(async (words, flags) => (await actions()).list(words, flags));

  program
    .command("show")
    .description("Print a round's minutes and turns")
    .argument("<id>", "the round's id")
    .option("--saw <seat>", "print instead exactly what this seat was sent")
    .option("--json", "print one JSON object")
    .action(async (id, flags) => (await actions()).show(id, flags));

  program
    .command("stats")
    .description("Give each seat's record from your own rounds: backed, corrected, missing, time and cost")
    .option("--limit <n>", "read this many of the latest rounds (default: 500)", wholeNumber)
    .option("--json", "print one JSON object")
    .action(async (flags) => {
      const { homePath } = await import("../../../../base/paths.js");
      await (await import("../stats.js")).showStats(homePath(), flags);
    });

  program
    .command("export")
    .description("Print a round as one file, or its actions as a to-do list")
    .argument("<id>", "the round's id")
    .addOption(new Option("--format <format>").choices(["md", "html", "todo", "todo-json"]).default("md"))
    .option("--public", "leave out all private text, so that it is fit to publish")
    .action(async (id, flags) => (await actions()).exportRecord(id, flags));

  program
    .command("remove")
    .description("Erase rounds for good, with their transcripts and attached files")
    .argument("[id...]", "the rounds' ids")
    .option("--unsent", "erase instead every round that never got past its preflight")
    .option("--yes", "do not ask first")
    .action(async (ids, flags) => (await import("../remove.js")).remove(ids, flags));

  program
    .command("backup")
    .description("Copy the home to a new folder, which can serve as a home; safe while Round Table runs")
    .argument("<folder>", "a folder that is new or empty")
    .action(async (folder) => (await import("../backup.js")).backUp(folder));

  program
    .command("verify")
    .description("Check a record's chain and seals; exits non-zero on damage")
    .argument("<file>", "the record's path, or its round's id")
    .action(async (file) => (await actions()).verify(file));

  program
    .command("diff")
    .description("Show how two rounds' set-up and opening prompts differ")
    .argument("<a>", "a round's id")
    .argument("<b>", "another round's id")
    .action(async (a, b) => (await actions()).diff(a, b));
}
