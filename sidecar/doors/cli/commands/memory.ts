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
    .description("Show the passages that the chair would be given for a question.")
    .argument("<text...>", "what to look for")
    .option("--limit <n>", "the most passages to show (1 to 100)", Number)
    .option("--json", "print one JSON object")
    .action(async (words: string[], options) => (await commands()).search(words.join(" "), options));

  memory
    .command("list")
    .description("List the sources that memory holds.")
    .option("--json", "print one JSON object")
    .action(async (options) => (await commands()).list(options));

  memory
    .command("forget")
    .description("Erase sources from memory. Your own files are not touched.")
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
