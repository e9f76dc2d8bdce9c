import { statusLine } from "../../chat/live.js";
import { liveDraft } from "../../present/draft.js";
import type { RoundView } from "../../present/view.js";

/** A running round as text that only ever grows: a line at each change, and each draft as it is written. */
export class Progress {
  private line = "";
  private title = "";
  private draft = "";

  /** What to add to all that it has given so far. */
  since(view: RoundView): string {
    const line = statusLine(view);
    let news = "";
    if (line !== this.line) {
      news = `${this.title ? "\n\n" : ""}${line}\n`;
      [this.line, this.title, this.draft] = [line, "", ""];
    }
    const draft = liveDraft(view);
    if (!draft?.isArriving || !draft.text.startsWith(this.draft)) return news;
    if (!this.title) news += `\n${draft.title}:\n\n`;
    news += draft.text.slice(this.draft.length);
    [this.title, this.draft] = [draft.title, draft.text];
    return news;
  }
}
