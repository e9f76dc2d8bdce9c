import { createHash } from "node:crypto";
import { isRefusal, Refusal } from "../../base/refusal.js";
import { oneLine } from "../../base/text.js";
import type { Participant } from "../protocol/setup.js";
import type { Offer, Source } from "../protocol/sources/source.js";
import { head } from "../protocol/tokens.js";
import type { Caller } from "./callers.js";
import type { Ports } from "./ports/ports.js";
import type { Hit, Read, Sources } from "./ports/sources.js";
import { rankingOf } from "./ranking.js";
import { redacted, redactedInTurns } from "./redaction.js";
import { type CheckedRequest, linksIn, MOST_LINKS, queryOf } from "./request.js";

const RESULTS_READ = 5;
const LONGEST_TITLE = 150;
/** More than any tokenizer packs into a token of prose. */
const CHARACTERS_PER_TOKEN = 5;

export interface Gathered {
  shared: Source[];
  /** For the chair only. */
  confided: Source[];
  /** What was left out, and why. */
  problems: string[];
  /** How many were redacted. */
  secrets: number;
}

/**
 * Reads the uploads, and fetches the pages and the search that the request names. It reads neither memory nor an
 * earlier round, so nothing private can shape what is sent. A page that fails is named and left out.
 */
export async function gather(ports: Ports, request: CheckedRequest, caller: Caller): Promise<Gathered> {
  const files = await Promise.all(request.files.map((file) => readUpload(ports, file)));
  const readPage = (url: string): Promise<Read> => sourcesOf(ports).readPage(url, caller.role === "operator");
  const urls = [...new Set(request.urls)];
  const [pages, results] = await Promise.all([
    Promise.all(urls.map((url) => readPage(url).catch(leftOut(url)))),
    hitsOf(ports, request).then(
      (hits) =>
        Promise.all(hits.map((hit) => readPage(hit.url).then(titledBy(hit), summaryOf(hit)).catch(leftOut(hit.url)))),
      leftOut("The search"),
    ),
  ]);
  const fetched = [pages, results].flat();

  let secrets = 0;
  const sourceOf = async ({ image, ...words }: Read): Promise<Source> => {
    const { value, count } = await redactedInTurns(ports.redactor, words);
    secrets += count;
    if (!image) return value;
    return { ...value, image: { ...image, sha256: createHash("sha256").update(image.data, "base64").digest("hex") } };
  };
  const uploads = (chairOnly: boolean): Read[] =>
    files.filter((_, index) => Boolean(request.files[index]?.chair_only) === chairOnly);
  const shared = await Promise.all(
    [...uploads(false), ...fetched.filter((each) => typeof each !== "string")].map(sourceOf),
  );
  const confided = await Promise.all(uploads(true).map(sourceOf));
  const problems = redacted(
    ports.redactor,
    fetched.filter((each) => typeof each === "string"),
  ).value;
  return { shared, confided, problems, secrets };
}

function sourcesOf({ sources }: Ports): Sources {
  if (!sources) throw new Error("This clerk was given no way to read sources.");
  return sources;
}

const leftOut =
  (what: string) =>
  (error: unknown): string => {
    if (!isRefusal(error)) throw error;
    return `${what} is left out. ${error.message}`;
  };

/** A page without a title is named by its host, unless the search engine has a better name. */
const titledBy =
  ({ title }: Hit) =>
  (page: Read): Read =>
    title.trim() && page.url && page.name === new URL(page.url).host
      ? { ...page, name: head(oneLine(title), LONGEST_TITLE) }
      : page;

/** Where a page cannot be read, what the search engine quotes of it still can. */
const summaryOf =
  ({ url, title, snippet }: Hit) =>
  (error: unknown): Read => {
    if (!isRefusal(error) || !snippet.trim()) throw error;
    const notices = [`Only the search engine's summary is read. ${error.message}`];
    return { name: head(oneLine(title || url), LONGEST_TITLE), url: new URL(url).href, text: snippet, notices };
  };

async function readUpload(
  ports: Ports,
  { name, text = "", data, notices }: CheckedRequest["files"][number],
): Promise<Read> {
  if (data === undefined) return { name, text, ...(notices?.length ? { notices } : {}) };
  try {
    return await sourcesOf(ports).readFile(name, Buffer.from(data, "base64"));
  } catch (error) {
    // A chat program may have text where we have none, from a scan or a recording.
    if (!isRefusal(error) || !text.trim()) throw error;
    return { name, text, notices: ["Round Table cannot read it, so this is the text that came with it."] };
  }
}

async function hitsOf(ports: Ports, { search: query, found, urls = [] }: CheckedRequest): Promise<Hit[]> {
  if (query === undefined) return [];
  if (found?.problem) throw new Refusal("unavailable", found.problem);
  const all = found?.hits ?? (await sourcesOf(ports).search(query));
  const hits = all.filter(({ url }) => /^https?:/.test(url) && URL.canParse(url));
  if (hits.length === 0) throw new Refusal("not_found", "It found nothing.");
  const pageOf = (url: string): string => url.replace(/#.*/s, "");
  const distinct = [...new Map(hits.map((hit) => [pageOf(hit.url), hit])).values()];
  return distinct.filter(({ url }) => !urls.map(pageOf).includes(pageOf(url))).slice(0, RESULTS_READ);
}

/** Ranks each text's passages for this question, as far as the largest seat could read. */
export async function ranked(
  sources: readonly Source[],
  question: string,
  seats: readonly Participant[],
): Promise<Source[]> {
  const most = Math.max(...seats.map((seat) => seat.context_tokens)) * CHARACTERS_PER_TOKEN;
  const all: Source[] = [];
  for (const source of sources) {
    const ranking = await rankingOf(source, question, most);
    all.push(ranking ? { ...source, ranking } : source);
  }
  return all;
}

/** What the preflight asks leave to fetch, if the door can ask and there is anything. */
export function offerOf(
  { config }: Ports,
  { offer, agenda, urls: fetched = [] }: CheckedRequest,
  held: readonly Source[],
): Offer | undefined {
  if (!offer) return undefined;
  const urls = linksIn(agenda).filter(
    (link) => !fetched.includes(link) && !held.some(({ url }) => url === new URL(link).href),
  );
  const service = config.web?.search ? new URL(config.web.search.url).host : offer.service;
  const search = offer.search && service ? { query: queryOf(agenda), service } : undefined;
  return urls.length > 0 || search ? { urls: urls.slice(0, MOST_LINKS), search } : undefined;
}
