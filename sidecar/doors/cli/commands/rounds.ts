import type { Command } from "commander";
import { many, positive, wholeNumber } from "../flags.js";

const actions = (): Promise<typeof import("../ask.js")> => import("../ask.js");

function withRunFlags(command: Command): Command {
  return command
    .option("--budget-tokens <n>", "what each seat may say, in tokens", wholeNumber)
    .option("--budget-turns <n>", "how often each seat may speak", wholeNumber)
    .option("--budget-passes <n>", "how many passes may be held", wholeNumber)
    .option("--budget-cost <amount>", "what it may cost, at the prices in the config", positive)
    .option("-y, --yes", "confirm the preflight")
    .option("--no-pause", "leave open items deferred")
    .option("--json", "print one JSON object");
}

function procedure(program: Command, name: string, description: string): Command {
  const command = program
    .command(name)
    .description(description)
    .option("--table <key>", "the table to sit")
    .option("--seat <key>", "seat this one in place of the table's own; repeat for more", many)
    .option("--motion", "put the text as a motion, not a question")
    .option("--file <path>", "give every seat this file or picture; repeat for more", many)
    .option("--url <address>", "fetch this page for every seat; repeat for more", many)
    .option("--search", "search the web for the text, and give every seat the first pages found")
    .option("--search-for <words>", "as --search, with these words")
    .option("--step", "show each prompt, and call nobody until go")
    .option("--repeat <n>", "hold it n times and tabulate the endings", wholeNumber)
    .option("--predict <text>", "record what you expect, unseen by the seats")
    .option("--dry-run", "stop at the preflight");
  return withRunFlags(command);
}

export function register(program: Command): void {
  const text = ["<text>", 'the agenda; "-" reads standard input'] as const;
  const chairFile = ["--chair-file <path>", "give only the chair this file; repeat for more", many] as const;

  procedure(program, "ask", "Hold a round")
    .argument("[text]", text[1], "")
    .option(...chairFile)
    .option("--depth <depth>", "quick, full or classic: how much the answer is reviewed and checked")
    .option("--option <text>", "hold a ballot; repeat for each option", many)
    .option("--take-seat", "sit at the table yourself")
    .option("--follows <id>", "continue that round's thread")
    .option("--from <id>", "take the agenda from a preparation, or take up a round's question")
    .action(async (agenda, flags) => (await actions()).ask("round", agenda, flags));

  procedure(program, "parley", "Have the seats talk in strict turns")
    .argument(...text)
    .option("--deliverable <text>", "what one seat drafts at the end, for the others to confirm")
    .option("--drafter <key>", "the seat that drafts it")
    .action(async (agenda, flags) => (await actions()).ask("parley", agenda, flags));

  procedure(program, "mentor", "Put one question to one seat")
    .argument(...text)
    .action(async (agenda, flags) => (await actions()).ask("mentor", agenda, flags));

  procedure(program, "review", "Review a long document, chapter by chapter")
    .argument("<file>", "the document")
    .argument("[text]", "what to check", "")
    .action(async (file, agenda, flags) =>
      (await actions()).ask("review", agenda, { ...flags, file: [file, ...(flags.file ?? [])] }),
    );

  procedure(program, "prepare", "Have the chair turn a rough request into a summons")
    .argument(...text)
    .option(...chairFile)
    .action(async (agenda, flags) => (await actions()).ask("preparation", agenda, flags));

  withRunFlags(program.command("resume").description("Go on after a pause, a halt or a crash"))
    .argument("<id>", "the round's id")
    .action(async (id, flags) => (await actions()).resume(id, flags));

  program
    .command("tell")
    .description('Give a round a command in the chat\'s words, such as "accept 1" or "stop"')
    .argument("<id>", "the round's id")
    .argument("<words...>", 'the command; "-" reads standard input')
    .option("--json", "print one JSON object")
    .action(async (id, words, flags) => (await actions()).tellRound(id, words.join(" "), flags));
}
