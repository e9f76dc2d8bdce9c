import { LIMITS } from "../../base/limits.js";
import { messageOf } from "../../base/refusal.js";
import type { Failure, Prompt } from "../protocol/events.js";
import type { Participant } from "../protocol/setup.js";
import type { Picture } from "../protocol/sources/source.js";
import { head } from "../protocol/tokens.js";
import type { Answered, Failed } from "../protocol/turns.js";
import { iso } from "./clock.js";
import type { Ports } from "./ports/ports.js";
import type { Answer, Progress, Seat, Failure as SeatFailure } from "./ports/seat.js";
import { redactedTurn } from "./redaction.js";

/** How long a cancelled seat gets to say what it had, before the round goes on without hearing. */
const GRACE_MS = 3000;
const PARTIAL_LENGTH = 20_000;
const LONGEST_SLEEP_MS = 31 * 24 * 3_600_000;

export type Result = { answer: Answered } | { failure: Failed };

/** Why a seat must not be called now, if there is a reason. */
export function obstacle(ports: Ports, who: Participant, seat: Seat | undefined): Failure | undefined {
  if (!seat) {
    const message =
      "Its config has changed since you agreed to it, so it was not called. Retry it to see the change, or put the config back.";
    return { cause: "misconfigured", message };
  }
  const { wakes } = ports.presence.of(who);
  return wakes
    ? { cause: "quota", message: `It is SLEEPING on its quota until ${wakes}, so it was not called.`, wakes }
    : undefined;
}

export interface Calling {
  who: Participant;
  seat: Seat;
  prompt: Prompt;
  /** Those that the prompt names. */
  pictures?: Picture[];
  signal: AbortSignal;
  report(progress: Progress): void;
}

/** One call, under the seat's deadline. It always settles, whatever the seat does, and gives redacted text only. */
export async function callSeat(ports: Ports, calling: Calling): Promise<Result> {
  const { who, seat } = calling;
  const { reply, late } = await underDeadline(ports, calling);
  const { usage } = reply;
  if (reply.ok && !reply.text.trim())
    return { failure: { cause: "empty", message: "It gave an empty answer.", usage } };
  if (reply.ok && Buffer.byteLength(reply.text) > LIMITS.replyBytes) {
    return { failure: { cause: "too_large", message: "Its reply is over the limit of 2 MB.", usage } };
  }
  if (reply.ok) {
    ports.presence.sawAwake(who);
    const { ok: _, ...answer } = redactedTurn(ports.redactor, reply);
    return { answer };
  }
  const { ok: _, wakesAt: said, partial, ...failure } = redactedTurn(ports.redactor, reply);
  // A provider's time is only as good as this machine's clock, and no limit lasts longer.
  const wakesAt = said === undefined ? undefined : Math.min(said, ports.clock.now() + LONGEST_SLEEP_MS);
  ports.presence.sawFail(who, { cause: failure.cause, wakesAt });
  const timeout = {
    cause: "timeout",
    message: `It gave no answer within ${seat.traits.timeoutSeconds} seconds. If it is only slow, raise its timeout_seconds.`,
  };
  const details = {
    partial: partial && head(partial, PARTIAL_LENGTH),
    wakes: wakesAt === undefined ? undefined : iso(wakesAt),
  };
  return { failure: { ...failure, ...details, ...(late ? timeout : {}) } };
}

function underDeadline(
  { clock }: Ports,
  { seat, prompt, pictures: images = [], signal, report }: Calling,
): Promise<{ reply: Answer | SeatFailure; late: boolean }> {
  const controller = new AbortController();
  const cancels: (() => void)[] = [];
  let late = false;
  return new Promise<Answer | SeatFailure>((resolve, reject) => {
    const abort = (): void => {
      controller.abort();
      cancels.push(
        clock.after(GRACE_MS, () => resolve({ ok: false, cause: "cancelled", message: "It was cancelled." })),
      );
    };
    signal.addEventListener("abort", abort);
    cancels.push(() => signal.removeEventListener("abort", abort));
    cancels.push(
      clock.after(seat.traits.timeoutSeconds * 1000, () => {
        late = true;
        abort();
      }),
    );
    const messages = prompt.messages.map((message, index) =>
      index === 0 && images.length > 0 ? { ...message, images } : message,
    );
    const request = { messages, schema: prompt.schema, maxTokens: prompt.max_tokens, shared: prompt.shared };
    const deadline = performance.now() + seat.traits.timeoutSeconds * 1000;
    seat.call(request, { signal: controller.signal, deadline, report }).then(resolve, reject);
  })
    .catch((error: unknown): SeatFailure => ({ ok: false, cause: "provider_error", message: messageOf(error) }))
    .then((reply) => {
      for (const cancel of cancels) cancel();
      return { reply, late };
    });
}
