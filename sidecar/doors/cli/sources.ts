import { basename } from "node:path";
import { queryOf, type RoundRequest } from "../../clerk/request.js";
import { askOperator, isAttended, say } from "./terminal.js";

export interface SourceFlags {
  file?: string[];
  chairFile?: string[];
  url?: string[];
  search?: boolean;
  searchFor?: string;
  yes?: boolean;
}

/** A picture goes as it is, since the clerk strips it whichever door it comes through. */
export async function filesOf({ file = [], chairFile = [] }: SourceFlags): Promise<RoundRequest["files"]> {
  const paths = [...file, ...chairFile];
  if (paths.length === 0) return [];
  const { loadFile, readUpload } = await import("../../adapters/documents/read.js");
  return Promise.all(
    paths.map(async (path, index) => ({
      ...(await readUpload(basename(path), await loadFile(path))),
      chair_only: index >= file.length,
    })),
  );
}

/** What the flags ask to have fetched, if the operator agrees to that. Fetching is sending. */
export async function agreedFetches(
  question: string,
  flags: SourceFlags,
): Promise<Pick<RoundRequest, "urls" | "search">> {
  const { url: urls = [] } = flags;
  const search = flags.searchFor ?? (flags.search ? queryOf(question) : undefined);
  const acts = urls.map((url) => `Fetch ${url}`);
  if (search !== undefined) acts.push(`Search the web for "${search}", and fetch the first pages found`);
  if (acts.length === 0) return {};
  say(acts.join("\n"));
  if (flags.yes || (isAttended() && /^(y|yes|go)$/i.test((await askOperator("Do that now? [y/N] ")) ?? "")))
    return { urls, search };
  say("Nothing was fetched, and the seats will not get those sources. With --yes they do.");
  return {};
}
