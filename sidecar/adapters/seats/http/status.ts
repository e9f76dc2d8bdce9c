import type { FailureCause } from "../../../clerk/ports/seat.js";
import { SeatError } from "../failure.js";
import { type Complaint, type Headers, waitIn } from "./complaint.js";

/** The server behind a seat, as messages speak of it. */
export interface Peer {
  /** Fit to begin a sentence, and never secret. */
  name: string;
  keyVariable?: string;
  ifUnreachable?: string;
  /** A server's own exceptions to the usual meaning of a status. */
  interpret?(complaint: Complaint, waitMs: number | undefined): SeatError | undefined;
}

/** Errors that their status would misname, and that no waiting mends. The first whose words match is the one. */
const BY_WORDS: [words: RegExp, cause: FailureCause, message: string][] = [
  [
    // OpenAI, 429, and Groq, 413: "Request too large for model … on tokens per minute (TPM): Limit 8000, Requested 8555".
    /request too large for .{0,200}tokens per/i,
    "too_long",
    "found the request larger than the account's plan ever allows at once. Set the seat's context_tokens below " +
      "that limit, or raise the plan.",
  ],
  [
    // OpenRouter, 402: "This request requires more credits, or fewer max_tokens."
    /fewer max_tokens/i,
    "quota",
    "says the account's credit would not cover the longest answer allowed. Add credit, or set a lower max_tokens " +
      "and reasoning_tokens on the seat.",
  ],
  [
    // Anthropic, 400: "You have reached your specified API usage limits." OpenRouter, 403: "Key limit exceeded".
    /specified (workspace )?API usage limits|spend(ing)?[ _]limit|(budget|key) limit exceeded|billing_hard_limit/i,
    "quota",
    "says the account has reached its spend limit. Raise the limit there, or wait until it resets.",
  ],
  [
    /insufficient_quota|credit_balance_exhausted|credit balance is too low|usage_limit_reached/i,
    "quota",
    "says the account has no credit left. Add some.",
  ],
  [/daily_quota/, "quota", "says the account has used up today's quota. Wait until tomorrow, or raise the plan."],
  [
    // OpenRouter, 403: "Request blocked: prompt injection patterns detected".
    /request blocked:|guardrail/i,
    "refused",
    "blocked the request with a guardrail of the account. Change the guardrail there, or reword the question.",
  ],
  [
    // DeepSeek, 400: "Content Exists Risk". Alibaba, 400: "data_inspection_failed".
    /moderation|flagged|content[ _](policy|filter|exists risk)|data_inspection_failed|\brefusal\b/i,
    "refused",
    "refused the prompt under its content rules. Reword the question, or go on without this seat.",
  ],
  [
    /image_url|image input|invalid_image|image_too_|unsupported_image|support (vision|images?)/i,
    "misconfigured",
    'could not take the picture. If its model cannot see, add "vision: false" to the seat.',
  ],
];

const TOO_LONG =
  /context[ _](length|size|window)|prompt is too long|input token count|request_too_large|string_too_long/i;
const TRANSIENT = new Set([408, 409, 500, 502, 504, 520, 522, 524]);
const OVERLOADED = new Set([503, 529]);
/** A longer wait is no throttling but a spent allowance, and the seat sleeps if it cannot wait it out. */
const THROTTLE_MS = 60_000;

/** The failure that an error response, or an error inside a stream, stands for. */
export function statusError(peer: Peer, complaint: Complaint, sent: Headers = {}): SeatError {
  const { name } = peer;
  const { status = 0, said, labels } = complaint;
  const headers = { ...complaint.headers, ...sent };
  const isLimit = status === 429 || status === 402;
  const waitMs = waitIn(headers, status === 429);
  const words = `${labels} ${said.slice(0, 2000)}`;
  const later = (busy: boolean) => ({
    said,
    ...(headers["x-should-retry"] !== "false" && { retry: { afterMs: waitMs, busy } }),
  });

  // A failing server may name the part of it that failed, such as its moderation.
  const [, cause, message] = BY_WORDS.find(([pattern]) => pattern.test(status < 500 ? words : labels)) ?? [];
  if (cause) return new SeatError(cause, `${name} ${message}`, { said });
  if (status === 413 || (status !== 429 && TOO_LONG.test(words))) {
    const mend = "Set the seat's context_tokens to what the model really takes, or send less.";
    return new SeatError("too_long", `${name} found the prompt too long. ${mend}`, { said });
  }
  const special = peer.interpret?.(complaint, waitMs);
  if (special) return special;
  if (status === 402 && waitMs === undefined) {
    return new SeatError("quota", `${name} says the account has no credit left. Add some.`, { said });
  }
  if (isLimit && waitMs !== undefined && waitMs > THROTTLE_MS) {
    const wakesAt = Date.now() + waitMs;
    return new SeatError("quota", `${name} says the account has reached a limit for now.`, { ...later(true), wakesAt });
  }
  if (isLimit) return new SeatError("throttled", `${name} is limiting requests. Try again in a while.`, later(true));
  if (OVERLOADED.has(status)) {
    return new SeatError(
      "provider_error",
      `${name} says that this model is overloaded or not ready. Try again later.`,
      later(true),
    );
  }
  if (status >= 300 && status < 500 && !TRANSIENT.has(status)) return requestError(peer, status, words, said);
  const retries = TRANSIENT.has(status) || headers["x-should-retry"] === "true";
  const what = status ? `failed with status ${status}` : "reported an error";
  return new SeatError("provider_error", `${name} ${what}. Try again later.`, retries ? later(false) : { said });
}

function requestError({ name, keyVariable }: Peer, status: number, words: string, said: string): SeatError {
  if (status < 400) {
    return new SeatError(
      "misconfigured",
      `${name} answered with a redirect, which is never followed. Put the final address in the seat's url.`,
    );
  }
  // Gemini answers a bad key with 400.
  if (status === 401 || status === 403 || /valid API key|API key not valid/i.test(words)) {
    const rights = status === 403 ? ", and that its account may use this model from here" : "";
    const mend = keyVariable
      ? `Check the key in ${keyVariable}${rights}.`
      : "If it needs a key, paste it in the cockpit's Settings, or name the variable that holds it in the seat's key_env.";
    return new SeatError("not_signed_in", `${name} refused access (status ${status}). ${mend}`, { said });
  }
  const mend = status === 404 ? "Check the seat's model and url." : "Check the seat's settings.";
  return new SeatError("misconfigured", `${name} rejected the request (status ${status}). ${mend}`, { said });
}
