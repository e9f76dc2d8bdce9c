import type { LayoutName } from "./layouts.js";

/** How the page behaves. Each is something that a real site has been reported to do. */
export interface Quirks {
  /** A draft restored into the editor. */
  draft?: string;
  /** A draft that the page keeps out of sight, and sends along with the next message. */
  leak?: string;
  /** A placeholder takes typing for a while, and loses it. */
  lateEditor?: boolean;
  /** The editor has none of the known hooks. */
  redesigned?: boolean;
  /** The editor turns straight quotes into curly ones. */
  smartQuotes?: boolean;
  /** Text longer than this also becomes an attachment. */
  attachAbove?: number;
  /** A pasted picture is ignored. */
  noUploads?: boolean;
  /** Text longer than this disables Send, with a notice. */
  refuseAbove?: number;
  /** Send takes the click and does nothing. */
  deafSend?: boolean;
  /** Punctuation is sent with backslashes, even where it is marked as literal. */
  escapes?: boolean;
  chinese?: boolean;
  workMode?: "switchable" | "stuck";
  onboarding?: boolean;
  noTemporary?: boolean;
  banner?: string;
  dialog?: string;
  /** The user's message leaves the page once the answer starts. */
  unmountsPrompt?: boolean;
}

export interface PageSetup extends Quirks {
  layout: LayoutName;
  signedIn: boolean;
}

/** One change to the answer. The server takes `text`, `thinking` and `choice` as Markdown, and sends HTML. */
export interface Step {
  /** Replaces the block being written. */
  text?: string;
  /** Like `text`, in the site's own markup. */
  html?: string;
  thinking?: string;
  /** Ends the block being written, as a preamble. */
  worked?: boolean;
  /** Neither the Stop button nor any marker shows until the next step. */
  pause?: boolean;
  banner?: string;
  dialog?: string;
  button?: string;
  choice?: string[];
  finish?: boolean;
}

export interface Submission {
  images?: { media_type: string; data: string }[];
  text: string;
  temporary: boolean;
  personalized: boolean;
  mode: "Chat" | "Work";
}
