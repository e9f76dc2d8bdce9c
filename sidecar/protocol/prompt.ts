import { fence, oneLine, paragraphs } from "../../base/text.js";
import { turnCap } from "./budget.js";
import type { Prompt } from "./events.js";
import { hasFirstRules, type Participant } from "./setup.js";
import type { Source } from "./sources/source.js";
import { picturesIn, pictureTokens } from "./sources/titles.js";
import type { View } from "./state.js";
import { countTokens, fitsIn, head, largest } from "./tokens.js";

/** Other tokenizers can need more tokens than GPT-2's, and chat templates add some. */
const CONTEXT_SHARE = 0.9;
/** Aiming a little short spares another count. */
const AIM = 0.98;
const REPLY_ROOM = 8192;
/** With this much room no cap is sent unasked: some plans count the whole cap against a limit for each minute. */
const UNCAPPED_ROOM = 5000;
/** Well under what a token holds of English, so that a reply in another language fits too. */
const WORDS_PER_TOKEN = 0.55;

export const shortenedMarker = (shown: number, held: number): string =>
  `[SHORTENED: ${shown} of ${held} characters shown]`;

/** Quoted material under a title. Past `cap` characters it is shortened, and says so outside the fence. */
export function quote(title: string, text: string, cap = Number.POSITIVE_INFINITY): string {
  const shown = head(text, cap);
  const marker = shown.length < text.length ? `\n${shortenedMarker(shown.length, text.length)}` : "";
  return `${oneLine(title)}:\n${fence(shown)}${marker}`;
}

/** As the first rules quote them. */
export const quoteFiles = (files: readonly Source[], cap?: number): string =>
  paragraphs(...files.map((file) => quote(`Attached file ${JSON.stringify(file.name)}`, file.text, cap)));

const replyRoom = (view: View, seat: Participant, kind?: string): number =>
  Math.min(turnCap(view, kind) ?? REPLY_ROOM, Math.floor(seat.context_tokens / 4));

/** How many tokens of prompt the seat can take and still have room to answer. */
export const promptRoom = (view: View, seat: Participant, kind?: string): number =>
  Math.floor(seat.context_tokens * CONTEXT_SHARE) - replyRoom(view, seat, kind) - pictureTokens(view, seat);

/** A seat is told of a cap that the user has set, so that it can finish in time. */
function lengthNote(view: View, seat: Participant, kind?: string): string | undefined {
  const caps = [turnCap(view, kind), seat.tuning?.max_tokens].filter((cap) => typeof cap === "number");
  if (caps.length === 0 || hasFirstRules(view.setup)) return undefined;
  const words = Math.ceil((Math.min(...caps, replyRoom(view, seat, kind)) * WORDS_PER_TOKEN) / 10) * 10;
  return `Keep your whole reply under ${words} words: a longer one is cut off.`;
}

export const textOf = (prompt: Pick<Prompt, "messages">): string =>
  prompt.messages.map((message) => message.content).join("\n\n");

/**
 * Renders with the highest cap on each quotation at which the text fits the seat, so the longest are shortened first
 * and all alike. If nothing fits, the text comes back too long, and the turn fails without a call.
 */
export function fit(view: View, seat: Participant, render: (cap: number) => string, kind?: string): string {
  const whole = render(Number.POSITIVE_INFINITY);
  if (!hasFirstRules(view.setup)) return shrunk(view, seat, whole, render, kind);
  if (hasRoomFor(view, seat, whole, kind)) return whole;
  const most = Math.min(whole.length, promptRoom(view, seat, kind) * 8);
  return render(largest(most, (cap) => hasRoomFor(view, seat, render(cap), kind)));
}

/** Counting tokens is slow and measuring lengths is not, so each count only says what length to aim for next. */
function shrunk(view: View, seat: Participant, whole: string, render: (cap: number) => string, kind?: string): string {
  const room = promptRoom(view, seat, kind);
  if (whole.length <= room && hasRoomFor(view, seat, whole, kind)) return whole;
  let [content, cap, length] = [whole, whole.length, room * 8];
  for (;;) {
    if (content.length > length) {
      cap = largest(Math.floor(Math.min(cap * AIM, length)), (lower) => render(lower).length <= length);
      content = render(cap);
    }
    const tokens = countTokens(paragraphs(content, lengthNote(view, seat, kind)));
    if (tokens <= room || cap <= 0) return content;
    length = (content.length * room * AIM) / tokens;
  }
}

export const hasRoomFor = (view: View, seat: Participant, content: string, kind?: string): boolean =>
  fitsIn(paragraphs(content, lengthNote(view, seat, kind)), promptRoom(view, seat, kind));

/** The prompt for one message, after any `earlier` ones. The schema goes only to a seat that can be held to it. */
export function promptFor(
  view: View,
  seat: Participant,
  content: string,
  { schema, earlier = [], kind }: { schema?: Prompt["schema"]; earlier?: Prompt["messages"]; kind?: string } = {},
): Prompt {
  const room = replyRoom(view, seat, kind);
  const capped = turnCap(view, kind) !== undefined || room < (hasFirstRules(view.setup) ? REPLY_ROOM : UNCAPPED_ROOM);
  const images = picturesIn(view, seat, earlier[0]?.content ?? content);
  return {
    messages: [...earlier, { role: "user", content: paragraphs(content, lengthNote(view, seat, kind)) }],
    ...(schema && seat.constrained ? { schema } : {}),
    ...(capped ? { max_tokens: room } : {}),
    ...(images.length > 0 ? { images } : {}),
  };
}

export function objectSchema(properties: Record<string, unknown>): Record<string, unknown> {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

export const WORDS_SCHEMA = { type: "string", minLength: 1 } as const;

export const briefOf = (seat: Participant): string | undefined =>
  seat.role && `Your role at this table:\n${seat.role.brief.trim()}`;
