import { fence, oneLine, paragraphs } from "../../base/text.js";
import { fullTurn } from "./budget.js";
import type { Prompt } from "./events.js";
import type { Attachment, Participant } from "./setup.js";
import type { View } from "./state.js";
import { fitsIn, head, largest } from "./tokens.js";

/** Other tokenizers can need more tokens than GPT-2's, and chat templates add some. */
const CONTEXT_SHARE = 0.9;
const REPLY_ROOM = 8192;

export const shortenedMarker = (shown: number, held: number): string =>
  `[SHORTENED: ${shown} of ${held} characters shown]`;

/** Quoted material under a title. Past `cap` characters it is shortened, and says so outside the fence. */
export function quote(title: string, text: string, cap = Number.POSITIVE_INFINITY): string {
  const shown = head(text, cap);
  const marker = shown.length < text.length ? `\n${shortenedMarker(shown.length, text.length)}` : "";
  return `${oneLine(title)}:\n${fence(shown)}${marker}`;
}

export const quoteFiles = (files: readonly Attachment[], cap?: number): string =>
  paragraphs(...files.map((file) => quote(`Attached file ${JSON.stringify(file.name)}`, file.text, cap)));

const replyRoom = (view: View, seat: Participant): number =>
  Math.min(fullTurn(view.budget) ?? REPLY_ROOM, Math.floor(seat.context_tokens / 4));

/** How many tokens of prompt the seat can take and still have room to answer. */
export const promptRoom = (view: View, seat: Participant): number =>
  Math.floor(seat.context_tokens * CONTEXT_SHARE) - replyRoom(view, seat);

export const textOf = (prompt: Pick<Prompt, "messages">): string =>
  prompt.messages.map((message) => message.content).join("\n\n");

/**
 * Renders with the highest cap on each quotation at which the text fits the seat, so the longest are shortened first
 * and all alike. If nothing fits, the text comes back too long, and the turn fails without a call.
 */
export function fit(view: View, seat: Participant, render: (cap: number) => string): string {
  const room = promptRoom(view, seat);
  const whole = render(Number.POSITIVE_INFINITY);
  if (fitsIn(whole, room)) return whole;
  return render(largest(Math.min(whole.length, room * 8), (cap) => fitsIn(render(cap), room)));
}

/** The prompt for one message, after any `earlier` ones. The schema goes only to a seat that can be held to it. */
export function promptFor(
  view: View,
  seat: Participant,
  content: string,
  { schema, earlier = [] }: { schema?: Prompt["schema"]; earlier?: Prompt["messages"] } = {},
): Prompt {
  const room = replyRoom(view, seat);
  const capped = fullTurn(view.budget) !== undefined || room < REPLY_ROOM;
  return {
    messages: [...earlier, { role: "user", content }],
    ...(schema && seat.constrained ? { schema } : {}),
    ...(capped ? { max_tokens: room } : {}),
  };
}

export function objectSchema(properties: Record<string, unknown>): Record<string, unknown> {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

export const WORDS_SCHEMA = { type: "string", minLength: 1 } as const;

export const briefOf = (seat: Participant): string | undefined =>
  seat.role && `Your role at this table:\n${seat.role.brief.trim()}`;
