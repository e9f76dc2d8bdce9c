import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { decodeText } from "../../../base/decode.js";
import { typed } from "../../../base/invocation.js";
import { homePath } from "../../../base/paths.js";
import { sayToStderr } from "../../../base/progress.js";
import { createRedactor } from "../../../base/redaction/redact.js";
import { isRefusal } from "../../../base/refusal.js";
import { countedWithCommas } from "../../../base/text.js";
import { type Memory, openMemory } from "../../adapters/memory/memory.js";
import { loadConfig } from "../../config/load.js";
import { withProgressBar } from "./progress-bar.js";
import { printJson } from "./terminal.js";

const SKIPPED_SHOWN = 5;
const WORDS_SHOWN = 80;
const EMPTY = `Memory is empty. Fill it with "${typed("memory add PATH")}".`;

/** A note must not be able to steer the terminal that shows it. */
const print = (text: string): void => void process.stdout.write(`${text.replace(/(?![\n\t])\p{Cc}/gu, "\ufffd")}\n`);

/** Only a command that `embeds` starts the config's private Ollama. */
async function withMemory(embeds: boolean, use: (memory: Memory) => Promise<void>): Promise<void> {
  const home = homePath();
  const config = loadConfig(home);
  const services = embeds
    ? await (await import("../../adapters/programs/services.js")).ensureServices(config)
    : undefined;
  const memory = openMemory({ home, config });
  try {
    await use(memory);
  } finally {
    await memory.close();
    await services?.stop();
  }
}

export function add(paths: string[]): Promise<void> {
  return withMemory(true, async (memory) => {
    const { files, added, unchanged, removed, failed, notices, skipped, copied } = await withProgressBar((show) =>
      memory.add(paths, show),
    );
    for (const { reason } of failed) sayToStderr(reason);
    for (const file of notices) sayToStderr(`${file.path}: ${file.notices.join(" ")}`);
    if (skipped.length > 0) {
      const names = skipped.slice(0, SKIPPED_SHOWN).join(", ") + (skipped.length > SKIPPED_SHOWN ? ", …" : "");
      sayToStderr(
        `Passed over ${countedWithCommas(skipped.length, "file")} of a kind that memory does not read: ${names}`,
      );
    }
    for (const path of copied) {
      sayToStderr(
        `Memory also holds passages of ${path} that came from an export, and they may be out of date. To keep only ` +
          `what is there now, give that path to "${typed("memory forget")}", then add it again.`,
      );
    }
    print(
      `Read ${countedWithCommas(files, "file")}: ${countedWithCommas(added, "passage")} added, ${unchanged} unchanged, ${removed} removed.`,
    );
    if (failed.length === 0) return;
    print(`${countedWithCommas(failed.length, "file")} could not be read.`);
    process.exitCode = 1;
  });
}

export function search(text: string, { limit, json }: { limit?: number; json?: boolean }): Promise<void> {
  return withMemory(true, async (memory) => {
    const hits = await memory.search(text, { limit });
    const { passages, pending } = await memory.status();
    if (pending > 0) {
      sayToStderr(
        `Not yet indexed, so found by their words alone: ${countedWithCommas(pending, "passage")}. Any "${typed("memory add")}" finishes them.`,
      );
    }
    if (json) printJson({ hits });
    else if (passages === 0) print(EMPTY);
    else if (hits.length === 0) print("Nothing in memory is relevant to that.");
    else print(hits.map((hit, index) => `${index + 1}. ${hit.source}\n${hit.text.replace(/^/gm, "   ")}`).join("\n\n"));
  });
}

export function list(words: string[], { json }: { json?: boolean }): Promise<void> {
  return withMemory(false, async (memory) => {
    const sources = await memory.list(words.join(" "));
    if (json) return printJson({ sources });
    if (sources.length === 0) return print(words.length > 0 ? "Nothing in memory holds those words." : EMPTY);
    const rows = sources.map(({ source, passages, added, words: beginning, file }) => {
      const row = `${String(passages).padStart(8)}  ${added.slice(0, 10)}  ${source}`;
      return file
        ? row
        : `${row}: ${beginning.length > WORDS_SHOWN ? `${beginning.slice(0, WORDS_SHOWN)}…` : beginning}`;
    });
    print(["Passages  Added       Source", ...rows].join("\n"));
  });
}

export function show(source: string): Promise<void> {
  return withMemory(false, async (memory) => print(await memory.read(source)));
}

export function replace(source: string, given: string): Promise<void> {
  return withMemory(true, async (memory) => {
    await memory.read(source);
    const text = given === "-" ? decodeText(await buffer(process.stdin)) : given;
    await memory.remember(createRedactor([]).redact(text).text, source, "replace");
    print(`Replaced the text of "${source}".`);
  });
}

export async function forget(names: string[]): Promise<void> {
  const sources: string[][] = [];
  await withMemory(false, async (memory) => {
    for (const name of names) {
      try {
        sources.push(await memory.sourcesOf(name));
        print(`Forgot ${countedWithCommas(await memory.forget(name), "passage")} from ${name}.`);
      } catch (error) {
        if (!isRefusal(error)) throw error;
        sayToStderr(error.message);
        process.exitCode = 1;
      }
    }
  });
  if (sources.length > 0) await (await import("./remove.js")).offerRecalling(sources.flat());
}

export function exportPassages(): Promise<void> {
  return withMemory(false, async (memory) => {
    async function* lines(): AsyncGenerator<string> {
      for await (const passage of memory.export()) yield `${JSON.stringify(passage)}\n`;
    }
    await pipeline(lines, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
      // A reader such as `head` may leave early.
      if (error.code !== "EPIPE") throw error;
    });
  });
}

export function reindex(): Promise<void> {
  return withMemory(true, async (memory) => {
    print(`Indexed ${countedWithCommas(await withProgressBar((show) => memory.reindex(show)), "passage")}.`);
  });
}
