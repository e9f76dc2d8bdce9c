import type { SeatEnvironment } from "../../clerk/ports/seat.js";
import { anthropicProviderOf, providerOf } from "../../config/providers.js";
import type { SeatSettings } from "../../config/seats.js";

type Env = SeatEnvironment["env"];

/** Local servers are given keys like "none" or "ollama". Redacting those would eat ordinary words. */
export const SHORTEST_SECRET = 8;

/** The values that this seat's config makes secret: its key, and whatever in its address grants access. */
export function secretsOf(settings: SeatSettings, env: Env): string[] {
  const variable = keyVariableOf(settings);
  const found = [variable && env[variable]?.trim()];
  if (settings.kind === "claude-cli") found.push(env.CLAUDE_CODE_OAUTH_TOKEN?.trim());
  if ("url_env" in settings && settings.url_env) found.push(...addressSecrets(env[settings.url_env]));
  else if (settings.kind === "a2a") found.push(...addressSecrets(settings.url));
  return found.filter((secret): secret is string => secret !== undefined && secret.length >= SHORTEST_SECRET);
}

export function keyVariableOf(settings: SeatSettings): string | undefined {
  if (settings.kind === "openai") return providerOf(settings).keyVariable;
  if (settings.kind === "anthropic") return anthropicProviderOf(settings).keyVariable;
  return "key_env" in settings ? settings.key_env : undefined;
}

/** Agent Zero's token is the path segment `t-TOKEN`; other agents put theirs in the query. */
export function addressSecrets(address: string | undefined): string[] {
  const url = address?.trim();
  if (!url) return [];
  if (!URL.canParse(url)) return [url];
  const { pathname, search, searchParams, password } = new URL(url);
  const segments = pathname.split("/");
  const tokens = segments.filter((segment) => segment.startsWith("t-")).map((segment) => segment.slice(2));
  const opaque = segments.filter((segment) => segment.length >= 20 && /\d/.test(segment));
  const asWritten = search.split("&").map((pair) => pair.slice(pair.indexOf("=") + 1));
  return [...new Set([...opaque, ...tokens, ...asWritten, ...searchParams.values(), password])];
}

export function withoutSecrets(text: string, secrets: readonly string[]): string {
  return secrets.reduce((clean, secret) => clean.replaceAll(secret, "[REDACTED]"), text);
}
