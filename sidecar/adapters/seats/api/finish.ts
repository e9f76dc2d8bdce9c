import { SeatError } from "../failure.js";
import type { Peer } from "../http/status.js";
import type { Reply } from "../reply.js";
import type { Reading } from "./stream.js";

const WHOLE = /^(stop|stop_sequence|end|end_turn|eos|eos_token|complete|completed)$/i;
const CAPPED = /length|max_(output_)?tokens|context_window/i;
/** Gemini adds its cause, as in "content_filter: RECITATION". Zhipu says "sensitive". */
const FILTERED = /content_filter|safety|recitation|prohibited|blocklist|spii|sensitive|guardrail/i;

/** What a provider's reason for ending means. Only a reason that is known to mean so makes an answer whole. */
export function readFinish(reason: string, reply: Reply, { name }: Peer): Reading {
  if (FILTERED.test(reason)) {
    const message = `${name} stopped the answer with its content filter. Reword the question, or go on without this seat.`;
    return new SeatError("refused", message, { said: reason });
  }
  if (reason === "refusal") return new SeatError("refused", `${name} declined to answer.`);
  if (reason === "insufficient_system_resource") {
    return new SeatError("provider_error", `${name} ran short of capacity. Try again later.`, {
      retry: { busy: true },
    });
  }
  if (/abort|error/i.test(reason))
    return new SeatError("provider_error", `${name} broke off its answer. Try again later.`);
  if (/tool|function_call|pause_turn/i.test(reason)) {
    return new SeatError("provider_error", `${name} asked for a tool instead of answering, and seats have none.`);
  }
  reply.cut = !WHOLE.test(reason);
  if (reply.cut && !CAPPED.test(reason)) {
    reply.notes.add(`the server ended the answer with ${JSON.stringify(reason.slice(0, 40))}, so it may not be whole`);
  }
  return "whole";
}
