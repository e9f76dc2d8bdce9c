// The answer while the round still runs. The cockpit runs this in the browser.
import { holdsToDraft, splitDraft, UNCHANGED } from "../protocol/procedures/round/draft.js";
import { nameOf } from "./labels.js";
import type { RoundView } from "./view.js";

export interface LiveDraft {
  /** Says whose it is and how far it has come, such as "Draft by Claude, being checked". */
  title: string;
  /** Markdown. */
  text: string;
  isArriving?: boolean;
}

/** What the writer is writing or has written, until the result takes its place. */
export function liveDraft(view: RoundView): LiveDraft | undefined {
  if (view.report || view.blind) return undefined;
  const writing = view.turns.find(
    ({ kind, status }) => status === "running" && (kind === "synthesis" || kind === "revision"),
  );
  const arrived = writing?.live?.answer.trim() ?? "";
  if (writing && !UNCHANGED.startsWith(arrived) && !holdsToDraft(arrived)) {
    const what = writing.kind === "revision" ? "Revised draft" : "Draft";
    return {
      title: `${what} by ${nameOf(view, writing.seat)}, still being written`,
      text: splitDraft(arrived, true).text,
      isArriving: true,
    };
  }
  if (!view.draft) return undefined;
  const { writer, text, checked } = view.draft;
  const name = nameOf(view, writer);
  if (writing) return { title: `Draft by ${name}, being revised`, text };
  return { title: checked ? `Written by ${name}, and checked` : `Draft by ${name}, not checked yet`, text };
}
