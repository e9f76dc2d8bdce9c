import type { Command } from "commander";

const commands = () => import("../memory.js");

export function register(program: Command): void {
  const memory = program.command("memory").description("Keep notes and documents that only the chair can read.");

  memory
    .command("add")
    .description("Add files and folders, or bring them up to date.")
    .argument("<path...>", "text, Markdown, HTML, PDF, DOCX, EPUB or JSONL notes, or folders of them")
    .action(async (paths: string[]) => (await commands()).add(paths));

  memory
    .command("search")
    .description("Show the passages that best match some words.")
    .argument("<text...>", "what to look for")
    .option("--limit <n>", "the most passages to show (1 to 100)", Number)
    .option("--json", "print one JSON object")
    .action(async (words: string[], options) => (await commands()).search(words.join(" "), options));

  memory
    .command("list")
    .description("List the sources that memory holds, with each note's first words.")
    .argument("[words...]", "only those that hold these")
    .option("--json", "print one JSON object")
    .action(async (words: string[], options) => (await commands()).list(words, options));

  memory
    .command("show")
    .description("Print a source's whole text.")
    .argument("<source>", "a source as listed")
    .action(async (source: string) => (await commands()).show(source));

  memory
    .command("replace")
    .description("Give a note a new text, and erase the old one.")
    .argument("<source>", "a source as listed")
    .argument("<text>", "the new text, or - to read standard input")
    .action(async (source: string, text: string) => (await commands()).replace(source, text));

  memory
    .command("forget")
    .description("Erase sources from memory, and name the rounds that recalled them. Your own files are not touched.")
    .argument("<source...>", "a source as listed, or a file or folder that was added")
    .action(async (sources: string[]) => (await commands()).forget(sources));

  memory
    .command("export")
    .description("Print every passage as JSONL, which add reads back.")
    .action(async () => (await commands()).exportPassages());

  memory
    .command("reindex")
    .description("Build the index afresh from the stored passages.")
    .action(async () => (await commands()).reindex());
}
