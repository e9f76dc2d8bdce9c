import { Ollama } from "ollama";
import { z } from "zod";
import { jsonOf } from "../../../../base/json.js";
import { hasCloudTag, isLocalAddress } from "../../../../base/locality.js";
import type { CallContext, Inspection, Seat, SeatEnvironment, SeatRequest, Traits } from "../../../clerk/ports/seat.js";
import { baseOf, hasVision } from "../../../config/providers.js";
import type { SettingsOf } from "../../../config/seats.js";
import { askServer, type ModelFacts, type ServerFacts, showModel } from "../api/ollama-model.js";
import { capOf, type Reading, streamAnswer } from "../api/stream.js";
import { describe, problemOf, SeatError } from "../failure.js";
import { readComplaint } from "../http/complaint.js";
import { Endpoint, type Outgoing, shaped } from "../http/endpoint.js";
import { withRetries } from "../http/retry.js";
import { type Peer, statusError } from "../http/status.js";
import { bearer, readKey } from "../key.js";
import type { Reply } from "../reply.js";
import { secretsOf } from "../secrets.js";
import { settle } from "../settle.js";

type Settings = SettingsOf<"ollama">;

/** Room for a docket of long statements. Ollama's own default is 4,096 on most machines. */
const USUAL_CONTEXT = 16_384;
/** Small models can repeat themselves until the context is full. */
const USUAL_CAP = 4096;
const REASONING_ROOM = 4096;
const TRUNCATES = "this Ollama is older than 0.12.6 and cuts a long prompt without saying so; update it";

export function createSeat(settings: Settings, environment: SeatEnvironment): Seat {
  return new OllamaSeat(settings, environment);
}

class OllamaSeat implements Seat {
  readonly traits: Traits;
  readonly call: Seat["call"];
  readonly #settings: Settings;
  readonly #env: SeatEnvironment["env"];
  readonly #base: string;
  readonly #endpoint: Endpoint;
  readonly #secrets: string[];
  #known?: { server: ServerFacts; model?: ModelFacts };

  constructor(settings: Settings, environment: SeatEnvironment) {
    this.#settings = settings;
    this.#env = environment.env;
    this.#base = baseOf(settings.url, /\/(v1|api|api\/chat)$/);
    this.#secrets = secretsOf(settings, environment.env);
    this.call = settle(this.#secrets, (request, reply, context) => this.#ask(request, reply, context));
    const { host, hostname, origin } = new URL(this.#base);
    const hosted = hostname === "ollama.com";
    const forwarded = !hosted && (settings.cloud === true || hasCloudTag(settings.model));
    this.#endpoint = new Endpoint(peerOf(settings, host), environment);
    this.traits = {
      destination: forwarded ? `Ollama's cloud, through ${host}` : host,
      local: !forwarded && isLocalAddress(this.#base, environment.trustedHosts),
      contextTokens: settings.context_tokens ?? USUAL_CONTEXT,
      timeoutSeconds: settings.timeout_seconds ?? 1800,
      conversation: true,
      constrained: !hosted && !forwarded,
      vision: hasVision(settings),
      ...(!hosted &&
        !forwarded && { queue: origin.replace(/\/\/(localhost|\[::1\]|0\.0\.0\.0)(?=:|$)/, "//127.0.0.1") }),
    };
  }

  async inspect(signal: AbortSignal): Promise<Inspection> {
    if (!this.traits.local) return problemOf(() => readKey(this.#settings.key_env, this.#env));
    try {
      const { server, model } = await this.#learn(this.#outgoing(signal));
      if (!model) return { problem: missing(this.#settings, this.#endpoint.peer.name).message };
      if (model.remoteHost) {
        const destination = `${model.remoteHost}, through ${this.traits.destination}`;
        return { problem: this.#forwarded(model).message, traits: { local: false, constrained: false, destination } };
      }
      if (!model.chats) return { problem: `The model "${this.#settings.model}" cannot chat. Name a chat model.` };
      const contextTokens = Math.min(this.traits.contextTokens, model.trainedContext ?? Infinity);
      const vision = this.#settings.vision ?? model.sees ?? this.traits.vision;
      return { awake: model.found, traits: { contextTokens, vision, ...(server.truncates && { caution: TRUNCATES }) } };
    } catch (error) {
      // A busy Ollama may be slow to answer, which is no proof that a call would fail.
      return signal.aborted ? {} : { problem: describe(error, this.#secrets) };
    }
  }

  /** Not through Ollama's client, which reads without limit, and skips a broken line after printing it. */
  async #ask(request: SeatRequest, reply: Reply, context: CallContext): Promise<void> {
    const endpoint = this.#endpoint;
    const outgoing = this.#outgoing(context.signal);
    const target = { endpoint, url: `${this.#base}/api/chat`, headers: outgoing.headers };
    const read = (line: string) => readLine(line, reply, endpoint.peer);
    try {
      const body = this.#body(await withRetries(() => this.#modelToAsk(outgoing), context), request);
      if (this.#known?.server.truncates) reply.notes.add(TRUNCATES);
      await streamAnswer({ ...target, body, framing: "lines", read }, reply, context);
    } catch (error) {
      this.#known = undefined;
      throw error;
    }
  }

  #outgoing(signal: AbortSignal): Outgoing & { headers: Record<string, string> } {
    return { signal, headers: bearer(readKey(this.#settings.key_env, this.#env)) };
  }

  async #learn(outgoing: Outgoing): Promise<{ server: ServerFacts; model?: ModelFacts }> {
    const ollama = new Ollama({ host: this.#base, fetch: this.#endpoint.fetchWith(outgoing) });
    const [server, model] = await Promise.all([
      askServer(ollama),
      showModel(ollama, this.#settings.model, this.#endpoint.peer),
    ]);
    this.#known = { server, model };
    return this.#known;
  }

  /**
   * A name can be pointed at a cloud model after the preflight. A local seat therefore has the server refuse to forward
   * the call, or, where the server is too old for that, looks the name up again before every call.
   */
  async #modelToAsk(outgoing: Outgoing): Promise<string> {
    const name = this.#settings.model;
    if (!this.traits.local) return name;
    const settled = this.#known?.server.pinsLocal && this.#known.model && !this.#known.model.remoteHost;
    const { server, model } = (settled && this.#known) || (await this.#learn(outgoing));
    if (model?.remoteHost) throw this.#forwarded(model);
    return server.pinsLocal && !/:local$/i.test(name) ? `${name}:local` : name;
  }

  #forwarded({ remoteHost }: ModelFacts): SeatError {
    return new SeatError(
      "misconfigured",
      `Ollama forwards the model "${this.#settings.model}" to ${remoteHost}, so it is a cloud model and was sent nothing. ` +
        'Name a local model, or add "cloud: true" to the seat to use it as an outside one.',
    );
  }

  #body(model: string, request: SeatRequest): Record<string, unknown> {
    const settings = this.#settings;
    const { think, keep_alive } = settings;
    const thinks = think === undefined ? (this.#known?.model?.thinks ?? true) : think !== false;
    const capped = { ...request, maxTokens: request.maxTokens ?? settings.max_tokens ?? USUAL_CAP };
    // A change of num_ctx reloads the model and loses its prompt cache, so it depends on the config alone.
    const options = {
      ...settings.options,
      num_ctx: this.traits.contextTokens,
      num_predict: capOf(capped, settings, thinks ? REASONING_ROOM : 0),
    };
    const messages = request.messages.map(({ images, ...rest }) => ({
      ...rest,
      images: images?.map(({ data }) => data),
    }));
    const format = request.schema;
    return { model, messages, stream: true, truncate: false, shift: false, think, keep_alive, format, options };
  }
}

function missing({ model }: Settings, name: string): SeatError {
  return new SeatError("misconfigured", `${name} has no local model called "${model}". Run: ollama pull ${model}`);
}

function peerOf(settings: Settings, host: string): Peer {
  const name = `Ollama at ${host}`;
  return {
    name,
    keyVariable: settings.key_env,
    ifUnreachable: 'Start it with "ollama serve", or correct the seat\'s url.',
    interpret({ status, said }) {
      if (status === 404 && /model/i.test(said)) return missing(settings, name);
      if (status === 401 && !settings.key_env && (settings.cloud || hasCloudTag(settings.model))) {
        return new SeatError("not_signed_in", `${name} is not signed in to its cloud. Run: ollama signin`);
      }
      // Too little memory or a broken model file: the next try would fail in the same way.
      if (status === 500) return new SeatError("provider_error", `${name} could not run the model.`, { said });
      return undefined;
    },
  };
}

const figure = z.number().nullish();
const lineShape = z.object({
  error: z.unknown().optional(),
  message: z.object({ content: z.string().nullish(), thinking: z.string().nullish() }).nullish(),
  done: z.boolean().nullish(),
  done_reason: z.string().nullish(),
  prompt_eval_count: figure,
  prompt_eval_duration: figure,
  eval_count: figure,
});

function readLine(text: string, reply: Reply, peer: Peer): Reading {
  const line = shaped(jsonOf(text), lineShape, peer);
  if (line.error) throw statusError(peer, readComplaint(line));
  reply.reasoning(line.message?.thinking);
  reply.answer(line.message?.content);
  if (!line.done) return "more";
  reply.cut = line.done_reason === "length";
  const nanoseconds = line.prompt_eval_duration;
  reply.used({
    input: line.prompt_eval_count,
    output: line.eval_count,
    prompt_ms: nanoseconds && Math.round(nanoseconds / 1e6),
  });
  return "last";
}
