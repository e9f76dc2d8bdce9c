import { z } from "zod";
import { SeatError } from "../failure.js";

/** The server behind a seat, as messages speak of it. */
export interface Peer {
  /** Fit to begin a sentence, and never secret. */
  name: string;
  keyVariable?: string;
  ifUnreachable?: string;
  /** A server's own exceptions to the usual meaning of a status. */
  interpret?(complaint: Complaint, waitMs: number | undefined): SeatError | undefined;
}

export interface Complaint {
  /** The HTTP status, or the one that an error inside a stream stands for. */
  status?: number;
  /** The error's type and code. */
  labels: string;
  said: string;
  waitMs?: number;
}

const label = z.union([z.string(), z.number()]).optional().catch(undefined);
const errorObject = z.object({
  message: z.string().optional().catch(undefined),
  detail: z.string().optional().catch(undefined),
  type: label,
  code: label,
  status: label,
});
/** Ollama and Venice send a string, most others an object. */
const errorField = z.union([z.string().transform((message) => errorObject.parse({ message })), errorObject]);
const errorBody = z.union([z.object({ error: errorField }).transform(({ error }) => error), errorObject]);

const STATUS_OF_TYPE: Record<string, number> = { overloaded_error: 529, rate_limit_error: 429 };

export function readComplaint(body: unknown, raw = ""): Complaint {
  // Gemini wraps its error in an array.
  const error = errorBody.safeParse(Array.isArray(body) ? body[0] : body).data;
  const retryDelay = /"retryDelay": ?"([\d.]{1,12})s"/.exec(raw)?.[1];
  return {
    status: typeof error?.code === "number" && error.code >= 400 ? error.code : STATUS_OF_TYPE[error?.type ?? ""],
    labels: [error?.type, error?.code, error?.status].join(" "),
    said: error?.message ?? error?.detail ?? (raw.trimStart().startsWith("<") ? "" : raw),
    waitMs: retryDelay === undefined ? undefined : Number(retryDelay) * 1000,
  };
}

type Headers = Record<string, string | string[] | undefined>;

function waitIn(headers: Headers): number | undefined {
  const figure = (name: string, unitMs: number) => Number(headers[name] || Number.NaN) * unitMs;
  const spent = (what: string) => headers[`x-ratelimit-remaining-${what}`] === "0";
  const wait = [
    figure("retry-after-ms", 1),
    figure("retry-after", 1000),
    Date.parse(String(headers["retry-after"])) - Date.now(),
    // Venice gives a Unix time for requests, and seconds for tokens.
    spent("requests") ? figure("x-ratelimit-reset-requests", 1000) - Date.now() : Number.NaN,
    spent("tokens") ? figure("x-ratelimit-reset-tokens", 1000) : Number.NaN,
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** A longer wait would hold up the whole table, so the seat sleeps instead. */
const LONGEST_WAIT_MS = 60_000;
const LONGEST_SLEEP_MS = 31 * 24 * 3_600_000;

const TOO_LONG = /context[ _](length|size|window)|prompt is too long|input token count|request_too_large/i;
const OUT_OF_CREDIT = /insufficient_quota|credit_balance_exhausted|credit balance is too low|usage_limit_reached/i;
const TRANSIENT = new Set([408, 409, 500, 502, 503, 504, 520, 522, 524, 529]);

/** The failure that an error response, or an error inside a stream, stands for. */
export function statusError(peer: Peer, complaint: Complaint, headers: Headers = {}): SeatError {
  const waitMs = waitIn(headers) ?? complaint.waitMs;
  const { status = 0, said, labels } = complaint;
  const words = `${labels} ${said.slice(0, 2000)}`;
  const forbidden = headers["x-should-retry"] === "false" || (waitMs ?? 0) > LONGEST_WAIT_MS;
  const later = { said, ...(!forbidden && { retry: { afterMs: waitMs } }) };

  if (status === 413 || (status !== 429 && TOO_LONG.test(words))) {
    const mend = "Set the seat's context_tokens to what the model really takes, or send less.";
    return new SeatError("too_long", `${peer.name} found the prompt too long. ${mend}`, { said });
  }
  const special = peer.interpret?.(complaint, waitMs);
  if (special) return special;
  if (OUT_OF_CREDIT.test(words) || (status === 402 && waitMs === undefined)) {
    return new SeatError("quota", `${peer.name} says the account has no credit left. Add some.`, { said });
  }
  if (status === 429 || status === 402) {
    if (waitMs === undefined || waitMs <= LONGEST_WAIT_MS) {
      return new SeatError("throttled", `${peer.name} is limiting requests. Try again in a while.`, later);
    }
    const wakesAt = Date.now() + Math.min(waitMs, LONGEST_SLEEP_MS);
    return new SeatError("quota", `${peer.name} says the account has reached a limit for now.`, { said, wakesAt });
  }
  if (status >= 300 && status < 500 && !TRANSIENT.has(status)) return requestError(peer, status, words, said);
  const retries = TRANSIENT.has(status) || headers["x-should-retry"] === "true";
  const what = status ? `failed with status ${status}` : "reported an error";
  return new SeatError("provider_error", `${peer.name} ${what}. Try again later.`, retries ? later : { said });
}

function requestError({ name, keyVariable }: Peer, status: number, words: string, said: string): SeatError {
  if (status < 400) {
    return new SeatError(
      "misconfigured",
      `${name} answered with a redirect, which is never followed. Put the final address in the seat's url.`,
    );
  }
  if (/moderation|flagged|content[ _](policy|filter)/i.test(words)) {
    return new SeatError("refused", `${name} refused the prompt.`, { said });
  }
  // Gemini answers a bad key with 400.
  if (status === 401 || status === 403 || /valid API key|API key not valid/i.test(words)) {
    const mend = keyVariable
      ? `Check the key in ${keyVariable}.`
      : "If it needs a key, name the variable that holds it in the seat's key_env.";
    return new SeatError("not_signed_in", `${name} refused access (status ${status}). ${mend}`, { said });
  }
  const mend = status === 404 ? "Check the seat's model and url." : "Check the seat's settings.";
  return new SeatError("misconfigured", `${name} rejected the request (status ${status}). ${mend}`, { said });
}
