export interface Image {
  /** "image/png", "image/jpeg", "image/webp" or "image/gif". PNG and JPEG are the two that every seat takes. */
  media_type: string;
  /** Base64. */
  data: string;
}

export interface Message {
  role: "user" | "assistant";
  content: string;
  /** Only on a user's message, and only if the seat's traits, as `inspect` corrects them, say `vision`. */
  images?: Image[];
}

export interface SeatRequest {
  /** Sent as they are, with nothing added. Exactly one message unless the seat's traits say `conversation`. */
  messages: Message[];
  /** A JSON Schema for the reply. Present only if the seat's traits say `constrained`. */
  schema?: Record<string, unknown>;
  /** A cap on the answer. A seat whose reasoning spends the same cap adds room for it. Absent: the seat's default. */
  maxTokens?: number;
  /** How many characters of the first message later calls will begin with too, for a cache that must be told. */
  shared?: number;
}

export type Progress =
  | { type: "answer" | "reasoning"; delta: string }
  /** Something the operator should know at once, such as "Sign in, in the ChatGPT window" or a wait before a retry. */
  | { type: "notice"; text: string };

export interface CallContext {
  /** Aborts on Stop and at the deadline. The seat then sends nothing more, frees what it holds and returns soon. */
  signal: AbortSignal;
  /** When the time is up, as `performance.now()` counts. No wait is begun that would pass it. */
  deadline: number;
  report(progress: Progress): void;
}

/** What was billed, in the provider's own tokens. */
export interface Usage {
  input?: number;
  /** Reasoning included, shown or not. */
  output?: number;
  /** The parts of `input` that were read from the provider's cache, and written to it at a surcharge. */
  cached?: number;
  cache_written?: number;
  /** The time that it spent reading the prompt. */
  prompt_ms?: number;
  estimated?: boolean;
}

export interface Answer {
  ok: true;
  /** Never blank, and free of reasoning. It is the truth even where it differs from the streamed deltas. */
  text: string;
  reasoning?: string;
  /** True if the answer was ended before its end, as by a length cap. */
  cut?: boolean;
  usage?: Usage;
  /** Facts for the record, such as "the temporary chat could not be confirmed". */
  notes?: string[];
  /** Whatever the seat did besides answering. Each is flagged in the minutes. */
  actions?: string[];
}

export type FailureCause =
  | "unreachable"
  | "not_signed_in"
  | "misconfigured"
  | "quota"
  | "throttled"
  | "too_long"
  | "refused"
  | "provider_error"
  | "cut_off"
  | "empty"
  | "too_large"
  | "cancelled"
  /** Only the operator can carry this prompt to the seat and its answer back. */
  | "needs_relay";

export interface Failure {
  ok: false;
  cause: FailureCause;
  /** The cause and the mend, for the operator. It holds no key, secret address or prompt. */
  message: string;
  /** When a quota resets, in milliseconds since the epoch. */
  wakesAt?: number;
  partial?: string;
  /** Present if the model had begun, since the call is then billed. */
  usage?: Usage;
  notes?: string[];
  actions?: string[];
}

/** What is known of a seat without contacting it. */
export interface Traits {
  /** Where its text goes, for people: a host or a site, never a secret. */
  destination: string;
  /** True only if its text stays on this machine or a trusted host. */
  local: boolean;
  contextTokens: number;
  timeoutSeconds: number;
  /** It takes alternating user and assistant messages. */
  conversation: boolean;
  /** Its server can hold a reply to a JSON Schema. */
  constrained: boolean;
  /** It can be sent pictures. */
  vision: boolean;
  /** Seats that name the same queue are called one at a time, and no deadline runs while they wait. */
  queue?: string;
  /** For the preflight, such as "may have tools and memory of its own". */
  caution?: string;
}

export interface Inspection {
  /** Set if a call is known to fail: the cause and the mend. */
  problem?: string;
  /** True if the seat answered a local check just now. */
  awake?: boolean;
  /** Corrections to the traits, such as a cloud model found behind a local address. */
  traits?: Partial<Traits>;
}

export interface Seat {
  readonly traits: Traits;
  /** For the preflight. It may check a local server; it contacts no outside one and never rejects. */
  inspect(signal: AbortSignal): Promise<Inspection>;
  /** One fresh call with no memory of earlier ones. Failure is a value: it never rejects. */
  call(request: SeatRequest, context: CallContext): Promise<Answer | Failure>;
  close?(): Promise<void>;
}

export interface SeatEnvironment {
  /** The seat's key in the config. */
  key: string;
  home: string;
  env: Readonly<Record<string, string | undefined>>;
  trustedHosts: readonly string[];
  /** False while the vault is on: nothing of a round may be left on disk in the clear. Read it at each use. */
  readonly plainFilesAllowed: boolean;
}
