import type { Services } from "../app/services.js";
import type { Caller } from "../clerk/callers.js";
import type { RoundRequest } from "../clerk/request.js";
import type { Style } from "../present/style.js";
import type { RoundView } from "../present/view.js";

/** What a person sent, with the door's own ids. */
export interface Message {
  chat: string;
  /** A message is acted on once. Given again, it only shows how its round stands. */
  id: string;
  /** The reply that is about to be written. Left out, it is known by the message's id. */
  reply?: string;
  /**
   * The reply that this message answers, or null at the start of a chat. Left out, it answers the chat's latest reply.
   * "go" confirms only what that reply showed.
   */
  parent?: string | null;
  /** In place of `parent`, for a door whose callers send the history back: the text of the last reply. */
  previousReply?: string;
  /** The typed words and nothing else. */
  text: string;
  /** `text` is null if the door could not read the file. `data` is the file itself, in base64, if it is at hand. */
  files?: { name: string; text: string | null; data?: string | null; notices?: string[] }[];
  /** The door's own web search, and whether the person has switched it on. It runs only after they agree to a query. */
  search?: { isOn: boolean; service: string; run(query: string): Promise<RoundRequest["found"]> };
  /** Left out, the default table. */
  table?: string;
  /** Every question goes to the mentor. */
  mentor?: boolean;
  /** A question is sent without waiting for "go". */
  confirmed?: boolean;
}

export type Words = Pick<Message, "text" | "files">;

/** Who is writing, and how their door shows things. */
export interface Reader {
  caller: Caller;
  style: Style;
  /** The door has no message ids: it finds its round by the foot of the last reply, and keeps no agreement. */
  readsFooter?: boolean;
}

export interface Reply {
  /** Markdown. It names the next steps. */
  text: string;
  /** One plain line. */
  status: string;
  /** Up to five messages to offer as buttons, the likeliest first. */
  buttons: string[];
  /** The round that the reply shows. */
  view?: RoundView;
  /** This same reply has been given before, and the round has not moved since. */
  repeated?: boolean;
}

export type ChatServices = Pick<Services, "home" | "config" | "clerk" | "memory" | "redactor">;
