import type { Ollama } from "ollama";
import { z } from "zod";
import { SeatError } from "../failure.js";
import { shaped } from "../http/endpoint.js";
import type { Peer } from "../http/status.js";

export interface ModelFacts {
  found: boolean;
  /** Where Ollama forwards this model's prompts. */
  remoteHost?: string;
  trainedContext?: number;
  thinks: boolean;
  chats: boolean;
  sees?: boolean;
}

const UNKNOWN: ModelFacts = { found: false, thinks: false, chats: true };

const shown = z.object({
  remote_host: z.string().nullish(),
  remote_model: z.string().nullish(),
  capabilities: z.array(z.string()).nullish(),
  model_info: z.record(z.string(), z.unknown()).nullish(),
});

/** What an Ollama knows of a model, or nothing if it lacks it. Never ask of a cloud tag: that question is forwarded. */
export async function showModel(ollama: Ollama, model: string, peer: Peer): Promise<ModelFacts | undefined> {
  let answer: unknown;
  try {
    answer = await ollama.show({ model });
  } catch (error) {
    const { status, said = "" } = (error instanceof SeatError && error.details.response) || {};
    // With OLLAMA_NO_CLOUD set, it will not say where the model would be forwarded.
    if (status === 403 && /remote model/.test(said)) return { ...UNKNOWN, remoteHost: "another server" };
    // A gateway in front of Ollama may serve chat and nothing else.
    if (status === 404) return /model/i.test(said) ? undefined : UNKNOWN;
    // An answer that is not JSON is refused below.
    if (!(error instanceof SyntaxError)) throw error;
  }
  const facts = shaped(answer, shown, peer);
  const trained = facts.model_info?.[`${facts.model_info["general.architecture"]}.context_length`];
  const remote = facts.remote_host || (facts.remote_model ? "another server" : undefined);
  return {
    found: true,
    remoteHost: remote && URL.canParse(remote) ? new URL(remote).host || remote : remote,
    trainedContext: typeof trained === "number" && trained > 0 ? trained : undefined,
    thinks: facts.capabilities?.includes("thinking") ?? false,
    sees: facts.capabilities?.includes("vision"),
    chats: !facts.capabilities?.length || facts.capabilities.includes("completion"),
  };
}

export interface ServerFacts {
  /** Since 0.18.0, `MODEL:local` is refused rather than forwarded. */
  pinsLocal: boolean;
  /** Before 0.12.6, a prompt that is too long is cut whatever the request says. */
  truncates: boolean;
}

/** A server that does not give its version, or a development build (0.0.0), is trusted with nothing. */
export async function askServer(ollama: Ollama): Promise<ServerFacts> {
  const given = await ollama.version().catch(() => undefined);
  const [, major = 0, minor = 0, patch = 0] = /^(\d+)\.(\d+)\.(\d+)/.exec(given?.version ?? "") ?? [];
  const version = Number(major) * 1e6 + Number(minor) * 1e3 + Number(patch);
  return { pinsLocal: version >= 18_000, truncates: version > 0 && version < 12_006 };
}
