import { fence, paragraphs } from "../../../base/text.js";
import type { Prompt } from "../events.js";
import { quote, quoteFiles } from "../prompt.js";
import { hasFirstRules, type Participant } from "../setup.js";
import type { View } from "../state.js";
import type { Source, Span } from "./source.js";
import { type Titled, titledSources } from "./titles.js";

const GAP = "\n[…]\n";
/** A longer text cannot fit, so it is never copied into a prompt to find that out. */
const MOST_CHARACTERS_PER_TOKEN = 8;
const IN_EXCERPTS = ", in excerpts";

const HOW_TO_CITE =
  "Where you rely on a numbered source, cite it by its number, as in [1]. To quote one, put its exact words in " +
  'quotation marks directly before the number: "its words" [1].';

/** Told only not to guess, a small model still makes up what a picture shows. It needs something else to say. */
const NOT_SHOWN =
  "[PICTURE NOT SHOWN]\nYou cannot see pictures, and this one was not sent to you. You know nothing of what it shows. " +
  "Say so first in any answer of your own, and answer only what can be answered without it.";

const NOT_OPENED = "Not every link was opened for you. Do not guess what a page says if you have not read it.";

/** Every source that this view may read. A text longer than `cap` is given as the passages that matter most. */
export function quoteSources(view: View, seat: Participant, cap = Number.POSITIVE_INFINITY): string {
  if (hasFirstRules(view.setup)) {
    return paragraphs(
      quoteFiles(view.setup.files, cap),
      view.audience === "operator" && quoteFiles(view.chairFiles, cap),
    );
  }
  const quoted = titledSources(view).map((titled) =>
    quoteSource(titled, seat, Math.min(cap, seat.context_tokens * MOST_CHARACTERS_PER_TOKEN)),
  );
  const { files, offer, left_out } = view.setup;
  return paragraphs(
    ...quoted,
    files.some(({ image }) => !image || seat.vision) && HOW_TO_CITE,
    Boolean(offer?.urls.length || left_out) && NOT_OPENED,
  );
}

/** For the writer: which statements come from seats that could not see the round's pictures, if any other could. */
export function unseenRule({ setup }: View, statements: readonly { letter: string; seat: string }[]): string | false {
  const blind = statements.filter(({ seat }) => setup.seats.some(({ key, vision }) => key === seat && !vision));
  return (
    setup.files.some(({ image }) => image) &&
    blind.length > 0 &&
    blind.length < statements.length &&
    `- On what a picture shows, take nothing from statement ${blind.map(({ letter }) => letter).join(" or ")}, ` +
      "written without seeing it. Give what the others saw in it."
  );
}

/** Under the first rules, a first prompt holds each file whole or is not sent. */
export const firstCap = (view: View, cap: number): number =>
  hasFirstRules(view.setup) ? Number.POSITIVE_INFINITY : cap;

function quoteSource({ title, source }: Titled, seat: Participant, cap: number): string {
  if (source.image) return `${title}: ${seat.vision ? "a picture, sent with this message." : NOT_SHOWN}`;
  const lost = source.notices && `\n[Its reader notes: ${source.notices.join(" ")}]`;
  if (source.text.length <= cap) return quote(title, source.text) + (lost ?? "");
  const shown = excerptsOf(source, cap);
  const marker = `[EXCERPTS: ${shown.length} of ${source.text.length} characters shown, chosen for the question]`;
  return `${title}${IN_EXCERPTS}:\n${fence(shown)}\n${marker}${lost ?? ""}`;
}

/** In the text's own order. */
function excerptsOf({ text, ranking = [[0, text.length]] }: Source, cap: number): string {
  const chosen: Span[] = [];
  let room = cap;
  for (const [start, end] of ranking) {
    if (room <= 0) break;
    const stop = Math.min(end, start + room);
    chosen.push([start, stop < end ? lastBreak(text, start, stop) : end]);
    room -= end - start + GAP.length;
  }
  chosen.sort(([one], [other]) => one - other);
  let reached = 0;
  const pieces = chosen.map(([start, end]) => {
    const piece = (start > reached ? GAP : "") + text.slice(Math.max(start, reached), end);
    reached = Math.max(reached, end);
    return piece;
  });
  return (pieces.join("") + (reached < text.length ? GAP : "")).trim();
}

/** So that no number or letter is cut in two. */
function lastBreak(text: string, start: number, stop: number): number {
  const space = text.slice(start, stop + 1).search(/\s\S{0,40}$/);
  return space >= 0 ? start + space : stop - (/[\ud800-\udbff]/.test(text.charAt(stop - 1)) ? 1 : 0);
}

/** The sources of which a prompt holds only excerpts. */
export function excerptedIn(view: View, prompt: Prompt): Source[] {
  const text = prompt.messages[0]?.content ?? "";
  return titledSources(view)
    .filter(({ title }) => text.includes(`${title}${IN_EXCERPTS}:\n`))
    .map(({ source }) => source);
}
