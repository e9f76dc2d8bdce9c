import type { Update } from "grammy/types";
import { senderOf } from "./incoming.js";

/** A client sends longer text as several messages. It looks for a break in the second half, so a piece can be short. */
const MESSAGE_LENGTH = 4096;
const SHORTEST_PIECE = MESSAGE_LENGTH / 2;
/** The pieces follow each other at once. Telegram's clock counts whole seconds. */
export const BETWEEN_PIECES_SECONDS = 2;

const mayGoOn = ({ message }: Update): boolean => (message?.text?.length ?? 0) >= SHORTEST_PIECE;

/** Whether anyone's latest message could be a piece with more to come. */
export function mayBeUnfinished(updates: readonly Update[]): boolean {
  return [...new Map(updates.map((update) => [senderOf(update), update])).values()].some(mayGoOn);
}

/** The updates with each split text whole again, in the place and under the id of its first piece. */
export function joinPieces(updates: readonly Update[]): Update[] {
  const joined: Update[] = [];
  const open = new Map<number | undefined, { whole: { text?: string }; text: string; date: number }>();
  for (const update of updates) {
    const sender = senderOf(update);
    const { text, date = 0 } = update.message ?? {};
    const before = open.get(sender);
    const goesOn = before && text !== undefined && date - before.date <= BETWEEN_PIECES_SECONDS;
    const copy = structuredClone(update);
    // The client drops the white space at which it breaks. A full piece was cut in the middle of a word.
    if (goesOn) before.whole.text += (before.text.length === MESSAGE_LENGTH ? "" : "\n") + text;
    else joined.push(copy);
    const whole = goesOn ? before.whole : copy.message;
    if (whole && text && sender !== undefined && mayGoOn(update)) open.set(sender, { whole, text, date });
    else open.delete(sender);
  }
  return joined;
}
