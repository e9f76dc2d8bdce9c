import { basename } from "node:path";
import { linksIn, MOST_LINKS, queryOf, type RoundRequest } from "../../clerk/request.js";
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

/**
 * What the flags and the question ask to have fetched, if the operator agrees to that. Fetching is sending.
 * --yes is given before any address is shown, so it covers only those in flags.
 */
export async function agreedFetches(
  { agenda: question = "", procedure }: Pick<RoundRequest, "agenda" | "procedure">,
  flags: SourceFlags,
): Promise<Pick<RoundRequest, "urls" | "search" | "offer">> {
  const { url: named = [] } = flags;
  // A review reads one document and nothing else.
  const linked = procedure === "review" ? [] : linksIn(question).filter((link) => !named.includes(link));
  // With an offer, the seats and the result name each link that goes unread.
  const offer = linked.length > 0 ? {} : undefined;
  const canAsk = isAttended() && !flags.yes;
  const urls = canAsk ? [...named, ...linked.slice(0, Math.max(0, MOST_LINKS - named.length))] : named;
  for (const link of linked.filter((each) => !urls.includes(each)))
    say(`${link} will not be read. To have it read, give it with --url too.`);
  const search = flags.searchFor ?? (flags.search ? queryOf(question) : undefined);
  const acts = urls.map((url) => `Fetch ${url}`);
  if (search !== undefined) acts.push(`Search the web for "${search}", and fetch the first pages found`);
  if (acts.length === 0) return { offer };
  say(acts.join("\n"));
  if (flags.yes || (canAsk && /^(y|yes|go)$/i.test((await askOperator("Do that now? [y/N] ")) ?? "")))
    return { urls, search, offer };
  say(
    `Nothing was fetched, so this round goes without those sources. To have them, ask again${canAsk ? "" : " with --yes"}.`,
  );
  return { offer };
}
