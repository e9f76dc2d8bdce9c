import { z } from "zod";

export type Headers = Record<string, string | string[] | undefined>;

/** An error from a server, in whichever of the providers' shapes it came. */
export interface Complaint {
  /** The HTTP status, or the one that an error inside a stream stands for. */
  status?: number;
  /** The error's type and code. */
  labels: string;
  said: string;
  /** Headers that the body repeats or stands in for, named in lower case. */
  headers?: Headers;
}

const lenient = <Shape extends z.ZodType>(shape: Shape) => shape.optional().catch(undefined);
const words = lenient(z.string());
const label = lenient(z.union([z.string(), z.number()]));
const errorObject = z.object({
  message: words,
  detail: words,
  type: label,
  code: label,
  status: label,
  /** OpenRouter's. `raw` is what the provider behind it said. */
  metadata: lenient(
    z.object({ error_type: words, raw: words, headers: lenient(z.record(z.string(), z.coerce.string())) }),
  ),
});
/** Ollama and Venice send a string, most others an object. */
const errorField = z.union([z.string().transform((message) => errorObject.parse({ message })), errorObject]);
const errorBody = z.union([z.object({ error: errorField }).transform(({ error }) => error), errorObject]);

/** Anthropic's types, Groq's, then OpenRouter's. */
const STATUS_OF_TYPE = new Map(
  Object.entries({
    overloaded_error: 529,
    rate_limit_error: 429,
    over_capacity: 503,
    authentication: 401,
    payment_required: 402,
    permission_denied: 403,
    not_found: 404,
    timeout: 408,
    payload_too_large: 413,
    rate_limit_exceeded: 429,
    provider_unavailable: 502,
    provider_overloaded: 503,
  }),
);

export function readComplaint(body: unknown, raw = ""): Complaint {
  // Gemini wraps its error in an array, and keeps the wait and the quota's name deep among its details.
  const error = errorBody.safeParse(Array.isArray(body) ? body[0] : body).data;
  const retryDelay = /"retryDelay": ?"([\d.]{1,12})s"/.exec(raw)?.[1];
  const dailyQuota = /"quotaId": ?"\w{0,80}PerDay/.test(raw) ? "daily_quota" : "";
  const { error_type, raw: behind, headers = {} } = error?.metadata ?? {};
  const said = error?.message ?? error?.detail ?? (raw.trimStart().startsWith("<") ? "" : raw);
  const code = typeof error?.code === "number" && error.code >= 400 ? error.code : undefined;
  return {
    status: STATUS_OF_TYPE.get(error_type ?? "") ?? code ?? STATUS_OF_TYPE.get(String(error?.type ?? said)),
    labels: [error?.type, error?.code, error?.status, error_type, dailyQuota].join(" "),
    said: behind ? `${said}: ${behind}` : said,
    headers: {
      "retry-after": retryDelay,
      ...Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])),
    },
  };
}

/** How long a server asks to be left alone, in milliseconds. */
export function waitIn(headers: Headers, isLimit: boolean): number | undefined {
  // Times of day are measured against the server's own clock, since this machine's may be wrong.
  const now = Date.parse(String(headers.date)) || Date.now();
  const until = (name: string) => millisecondsUntil(String(headers[name] ?? ""), now);
  const spent = ["requests", "tokens"].filter((what) => headers[`x-ratelimit-remaining-${what}`] === "0");
  const resets = [...spent.map((what) => `x-ratelimit-reset-${what}`), "x-ratelimit-reset"];
  const wait = [
    Number(headers["retry-after-ms"] || Number.NaN),
    until("retry-after"),
    // These come with every response, and say nothing about any other error.
    ...(isLimit ? resets.map(until) : []),
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

const DURATION = /^(?:(\d+)h)?(?:(\d+)m)?(?:([\d.]+)s)?(?:(\d+)ms)?$/;

/** OpenRouter gives a Unix time in milliseconds, Venice one in seconds, OpenAI "6m0s", others seconds or a date. */
function millisecondsUntil(value: string, now: number): number {
  if (!value) return Number.NaN;
  const figure = Number(value);
  if (figure > 1e12) return figure - now;
  if (figure > 1e9) return figure * 1000 - now;
  if (Number.isFinite(figure)) return figure * 1000;
  const duration = DURATION.exec(value);
  if (!duration) return Date.parse(value) - now;
  return [3_600_000, 60_000, 1000, 1].reduce(
    (sum, unitMs, index) => sum + Number(duration[index + 1] ?? 0) * unitMs,
    0,
  );
}
