import type { CallContext, Image, Seat, SeatRequest } from "../../clerk/ports/seat.js";
import { asSeatError, describe } from "./failure.js";
import { Reply } from "./reply.js";

/** Asks, and puts what comes back into the reply. It gives up by throwing, best a `SeatError`. */
export type Ask = (request: SeatRequest, reply: Reply, context: CallContext) => Promise<void>;

/** Makes a seat's `call`, which never rejects and whose messages hold none of these secrets. */
export function settle(secrets: readonly string[], ask: Ask): Seat["call"] {
  return async (request, context) => {
    const reply = new Reply(context.report);
    try {
      context.signal.throwIfAborted();
      const messages = request.messages.map((message) => ({ ...message, content: sendable(message.content) }));
      await ask({ ...request, messages }, reply, context);
      return reply.finish(request.schema !== undefined);
    } catch (error) {
      const kept = reply.salvage();
      if (context.signal.aborted) return { ok: false, cause: "cancelled", message: "The call was stopped.", ...kept };
      const { cause, details } = asSeatError(error);
      const message = describe(error, secrets, request);
      return { ok: false, cause, message, ...(details.wakesAt && { wakesAt: details.wakesAt }), ...kept };
    }
  };
}

/** Strict servers refuse half of a surrogate pair, and some a NUL. Either may come from another seat's answer. */
export const sendable = (text: string): string => text.replace(/[\0\p{Cs}]/gu, "\uFFFD");

/** The prompt of a seat that takes no conversation. */
export function promptOf({ messages }: SeatRequest): string {
  return messages.map(({ content }) => content).join("\n\n");
}

export const imagesOf = ({ messages }: SeatRequest): Image[] => messages.flatMap(({ images }) => images ?? []);
