import { z } from "zod";
import { type Endpoint, type Outgoing, readBody, shaped } from "../http/endpoint.js";
import { jsonOf } from "../lines.js";

export interface ModelFacts {
  /** Where Ollama forwards this model's prompts. */
  remoteHost?: string;
  trainedContext?: number;
  thinks: boolean;
  chats: boolean;
}

const shown = z.object({
  remote_host: z.string().nullish(),
  remote_model: z.string().nullish(),
  capabilities: z.array(z.string()).nullish(),
  model_info: z.record(z.string(), z.unknown()).nullish(),
});

/** What an Ollama knows of a model, or nothing if it lacks it. Never ask of a cloud tag: that question is forwarded. */
export async function showModel(
  endpoint: Endpoint,
  base: string,
  model: string,
  outgoing: Outgoing,
): Promise<ModelFacts | undefined> {
  const response = await endpoint.send(`${base}/api/show`, { ...outgoing, body: JSON.stringify({ model }) });
  if (response.statusCode === 404) {
    await response.body.dump();
    return undefined;
  }
  const facts = shaped(jsonOf(await readBody(await endpoint.accept(response))), shown, endpoint.peer);
  const trained = facts.model_info?.[`${facts.model_info["general.architecture"]}.context_length`];
  const remote = facts.remote_host || (facts.remote_model ? "another server" : undefined);
  return {
    remoteHost: remote && URL.canParse(remote) ? new URL(remote).host || remote : remote,
    trainedContext: typeof trained === "number" && trained > 0 ? trained : undefined,
    thinks: facts.capabilities?.includes("thinking") ?? false,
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
export async function askServer(endpoint: Endpoint, base: string, outgoing: Outgoing): Promise<ServerFacts> {
  const text = await readBody(await endpoint.send(`${base}/api/version`, outgoing));
  const [, major = 0, minor = 0, patch = 0] = /"version": ?"(\d+)\.(\d+)\.(\d+)/.exec(text) ?? [];
  const version = Number(major) * 1e6 + Number(minor) * 1e3 + Number(patch);
  return { pinsLocal: version >= 18_000, truncates: version > 0 && version < 12_006 };
}
