import { Refusal } from "../../base/refusal.js";
import type { RoundRequest } from "../clerk/request.js";
import type { RoundView } from "../present/view.js";
import type { Offer } from "../protocol/sources/source.js";
import type { Message } from "./message.js";

/** The words that agree to an offer. */
export const wordsToAgree = ({ urls, search }: Offer): string =>
  search ? "search the web" : urls.length > 1 ? "read the links" : "read the link";

/** What a question asks to have offered. A door that has its own search is named as the service. */
export const offerOf = ({ search }: Message): RoundRequest["offer"] => ({
  search: search?.isOn,
  service: search?.service,
});

/** The same question again, with what its preflight offered to fetch and nothing else. */
export async function requestWithOffer(view: RoundView, { search: door }: Message): Promise<RoundRequest> {
  const { id, offer, procedure, step, budget, deliverable, form } = view;
  const depth = procedure === "round" && form === "question" ? view.depth : undefined;
  if (!offer)
    throw new Refusal("conflict", "Nothing is waiting to be fetched. Put a link in a question, or turn web search on.");
  const { urls, search } = offer;
  const found = search && search.service === door?.service ? await door.run(search.query) : undefined;
  return { from: id, procedure, step, budget, deliverable, depth, urls, search: search?.query, found };
}
