import { isRefusal } from "../../../base/refusal.js";
import { digest, Links } from "../../chat/links.js";
import type { ChatServices, Message } from "../../chat/message.js";
import { readFooter } from "../../chat/reply.js";
import type { Caller } from "../../clerk/callers.js";
import type { RoundView } from "../../present/view.js";
import { type Entry, partsOf, wordsOf } from "./request.js";

/** Longer than the official clients wait before they try again. */
const RETRY_MS = 15 * 60_000;

/** Where a request stands in its chat. A retry gets the same ids, so the conversation does not act on it again. */
export interface Place {
  ids: Pick<Message, "chat" | "id" | "parent" | "previousReply">;
  /** To be told of the round that the request came to. */
  cameTo?(round: string): Promise<void>;
}

export interface Asking {
  /** The user's and the assistant's messages, ending with the user's. */
  history: readonly Entry[];
  table: string;
  caller: Caller;
  /** Mixed into every id, so that no stored hash can confirm a guess at the words. */
  secret: string;
  idempotencyKey?: string;
}

/** The newest reply that names a round anchors the history, so a client may drop or shorten all that is older. */
export async function placeOf(services: ChatServices, asking: Asking): Promise<Place> {
  const { history, table, secret, idempotencyKey = "" } = asking;
  const footerOf = (entry: Entry | undefined): ReturnType<typeof readFooter> =>
    entry?.role === "assistant" ? readFooter(wordsOf(entry)) : undefined;
  const anchor = history.findLastIndex(footerOf);
  const footer = footerOf(history[anchor]);
  const idUpTo = (end: number): string => {
    const said = history.slice(anchor + 1, end).filter(({ role }) => role === "user");
    return digest(secret, table, JSON.stringify([footer, said.map(partsOf)]));
  };
  const id = idUpTo(history.length);
  if (!footer) {
    if (!idempotencyKey) return firstQuestion(services, asking.caller, id);
    return { ids: { chat: digest(id, idempotencyKey), id, parent: null } };
  }
  const last = history.findLastIndex(({ role }) => role === "assistant");
  const lastReply = history[last];
  const answers = lastReply && last === anchor ? { previousReply: wordsOf(lastReply) } : { parent: idUpTo(last) };
  return { ids: { chat: footer.round, id, ...answers } };
}

/** Nothing tells a retry of a first question from the same question asked tomorrow, except the time between them. */
async function firstQuestion({ home, clerk }: ChatServices, caller: Caller, id: string): Promise<Place> {
  const links = await Links.open(home, digest("first question", id));
  const earlier = links.find("message", "current")?.round;
  if (earlier && earlier !== links.find("message", "lapsed")?.round) {
    const view = await clerk.view(earlier, caller).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
    });
    if (!view || !isRecent(view)) await links.add("message", "lapsed", { round: earlier });
  }
  let known = earlier;
  return {
    ids: { chat: digest(id, links.find("message", "lapsed")?.round ?? ""), id, parent: null },
    async cameTo(round) {
      if (round === known) return;
      known = round;
      await links.add("message", "current", { round });
    },
  };
}

function isRecent({ status, opened, turns }: RoundView): boolean {
  const times = [opened, ...turns.map(({ started, ended }) => ended ?? started)];
  return status === "running" || times.some((time) => time && Date.now() - Date.parse(time) < RETRY_MS);
}
