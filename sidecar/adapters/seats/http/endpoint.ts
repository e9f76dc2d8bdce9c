import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import type { z } from "zod";
import { jsonOf } from "../../../../base/json.js";
import { isLocalAddress } from "../../../../base/locality.js";
import { messageOf } from "../../../../base/refusal.js";
import type { SeatEnvironment } from "../../../clerk/ports/seat.js";
import { SeatError } from "../failure.js";
import { tooLarge, WIRE_LIMIT } from "../reply.js";
import { readComplaint } from "./complaint.js";
import { type Peer, statusError } from "./status.js";

/** The caller's signal is the only deadline: Ollama sends no header until its first token, however long that takes. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0, connectTimeout: 10_000 };

type Network = Pick<SeatEnvironment, "env" | "trustedHosts">;

const direct = new Agent(PATIENT);
const proxied = new Map<string, Dispatcher>();

/** curl takes a proxy written as "host:port", so people have them. */
const withScheme = (proxy = "") => (proxy && !proxy.includes("://") ? `http://${proxy}` : proxy);

/** Text for a local address never goes through a proxy, which could be on another machine. */
function dispatcherFor(url: string, { env, trustedHosts }: Network): Dispatcher {
  const proxies = {
    httpProxy: withScheme(env.http_proxy ?? env.HTTP_PROXY),
    httpsProxy: withScheme(env.https_proxy ?? env.HTTPS_PROXY),
    noProxy: env.no_proxy ?? env.NO_PROXY ?? "",
  };
  if (!(proxies.httpProxy || proxies.httpsProxy) || isLocalAddress(url, trustedHosts)) return direct;
  const key = JSON.stringify(proxies);
  const dispatcher = proxied.get(key) ?? new EnvHttpProxyAgent({ ...PATIENT, ...proxies });
  proxied.set(key, dispatcher);
  return dispatcher;
}

export interface Outgoing {
  /** Default: POST with a body, GET without. */
  method?: string;
  headers?: Record<string, string>;
  /** JSON. */
  body?: string;
  signal: AbortSignal;
}

/** One server, reached over shared keep-alive connections. No redirect is followed, so nothing goes elsewhere. */
export class Endpoint {
  readonly peer: Peer;
  readonly #environment: Network;

  constructor(peer: Peer, environment: Network) {
    this.peer = peer;
    this.#environment = environment;
  }

  /** Resolves with a response of any status. */
  async send(url: string, { method, headers, body, signal }: Outgoing): Promise<Dispatcher.ResponseData> {
    const { origin, pathname, search } = new URL(url);
    try {
      return await dispatcherFor(url, this.#environment).request({
        origin,
        path: pathname + search,
        method: method ?? (body === undefined ? "GET" : "POST"),
        headers: { "user-agent": "round-table", ...(body && { "content-type": "application/json" }), ...headers },
        body,
        signal,
      });
    } catch (error) {
      throw connectionError(error, this.peer);
    }
  }

  /** Throws the failure that a response stands for, unless it is a success. */
  async accept(response: Dispatcher.ResponseData): Promise<Dispatcher.ResponseData> {
    if (response.statusCode >= 200 && response.statusCode < 300) return response;
    const text = await readBody(response).catch(() => "");
    const complaint = readComplaint(jsonOf(text), text);
    const error = statusError(this.peer, { ...complaint, status: response.statusCode }, response.headers);
    error.details.response = { status: response.statusCode, said: complaint.said };
    throw error;
  }

  /** For a library's client, which so gets the same limits, proxy rules, errors and refusal of redirects. */
  fetchWith(outgoing: Outgoing): typeof fetch {
    return async (url, init) => {
      const response = await this.send(String(url), {
        method: init?.method,
        headers: { ...Object.fromEntries(new Headers(init?.headers)), ...outgoing.headers },
        body: typeof init?.body === "string" ? init.body : undefined,
        signal: init?.signal ?? outgoing.signal,
      });
      const text = await readBody(await this.accept(response));
      return new Response(text, { headers: { "content-type": "application/json" } });
    };
  }

  async json<Shape>(url: string, shape: z.ZodType<Shape>, outgoing: Outgoing): Promise<Shape> {
    const response = await this.accept(await this.send(url, outgoing));
    return shaped(jsonOf(await readBody(response)), shape, this.peer);
  }
}

export function shaped<Shape>(value: unknown, shape: z.ZodType<Shape>, peer: Peer): Shape {
  const parsed = shape.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new SeatError(
    "provider_error",
    `${peer.name} sent something that could not be read. Check the seat's kind and url.`,
  );
}

export async function readBody({ body }: Dispatcher.ResponseData): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > WIRE_LIMIT) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** A kept-alive connection that the server has just closed fails in these ways, and a new one will work. */
const DROPPED = new Set(["ECONNRESET", "EPIPE", "UND_ERR_SOCKET"]);

const REASONS: Record<string, string> = {
  ECONNREFUSED: "nothing is listening there",
  ENOTFOUND: "its name was not found",
  EAI_AGAIN: "its name could not be looked up",
  UND_ERR_CONNECT_TIMEOUT: "the connection timed out",
};

function connectionError(error: unknown, peer: Peer): SeatError {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  if (DROPPED.has(code)) {
    return new SeatError("cut_off", `${peer.name} closed the connection without answering.`, {
      retry: { afterMs: 50 },
    });
  }
  const mend = peer.ifUnreachable ?? "Check the seat's url, and that the server and the network are up.";
  const reason = REASONS[code] ?? messageOf(error).slice(0, 200).trim();
  return new SeatError("unreachable", `${peer.name} could not be reached: ${reason}. ${mend}`);
}
