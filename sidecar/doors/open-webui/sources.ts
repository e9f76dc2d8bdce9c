import type { Message } from "../../chat/message.js";
import type { RoundView } from "../../present/view.js";
import { webuiMarkup } from "./markup.js";
import type { PipeRequest } from "./request.js";

/** Only the pipe can reach Open WebUI's search. It is told the query, and posts the turn again with what it found. */
export class SearchWanted extends Error {
  constructor(readonly query: string) {
    super("The pipe has yet to search.");
  }
}

export function searchOf({ web_search: isOn, found }: PipeRequest): Message["search"] {
  if (isOn === undefined) return undefined;
  const run = async (query: string) => found ?? Promise.reject(new SearchWanted(query));
  return { isOn, service: "Open WebUI's search engine", run };
}

/** The data of one of Open WebUI's `source` events. */
export interface Citation {
  source: { id: string; name: string; url?: string };
  document: string[];
  metadata: { source: string; name: string }[];
}

/**
 * One for each numbered source, in order, since Open WebUI resolves "[2]" by position. An id or a name that begins
 * with "http" would have the browser ask Google for the site's icon.
 */
export function citationsOf(view: RoundView | undefined): Citation[] {
  if (!view?.report) return [];
  return view.files.flatMap(({ number, name: title, url, picture }) => {
    if (number === undefined) return [];
    const [id, name] = [`source-${number}`, title.replace(/^https?:?\/*/i, "")];
    const cited = view.cited.filter(({ source }) => source === number).map(({ text }) => webuiMarkup.foreign(text));
    const none = picture
      ? "A picture from this chat. Round Table cannot check what the answer says of it."
      : "The answer cites no passage of it.";
    const document = cited.length > 0 ? cited : [none];
    return { source: { id, name, url }, document, metadata: document.map(() => ({ source: id, name })) };
  });
}
