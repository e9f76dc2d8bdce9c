import { fetch, type RequestInit } from "undici";
import { z } from "zod";
import { jsonOf } from "../../../base/json.js";
import { isRefusal, Refusal } from "../../../base/refusal.js";
import { withDeadline } from "../../../base/waiting.js";
import type { Hit } from "../../clerk/ports/sources.js";
import type { SearchSettings } from "../../config/web.js";
import { under } from "../programs/network.js";
import { bodyOf, unreachable } from "./download.js";

const DEADLINE_SECONDS = 60;
const MOST_MEGABYTES = 20;
const words = z.string().nullish();

const searxngAnswer = z.object({
  results: z.array(z.object({ url: words, title: words, content: words })),
  unresponsive_engines: z.array(z.array(z.string())).default([]),
});

const webUiAnswer = z.object({ items: z.array(z.object({ link: z.string(), title: words, snippet: words })) });

/** Best first. The service is the operator's own, so its address need not be public. Rejects only with a `Refusal`. */
export function search(settings: SearchSettings, query: string, env: NodeJS.ProcessEnv): Promise<Hit[]> {
  return settings.kind === "searxng" ? searxng(settings.url, query) : openWebUi(settings, query, env);
}

async function searxng(url: string, query: string): Promise<Hit[]> {
  const { status, json } = await ask(under(url, `/search?${new URLSearchParams({ q: query, format: "json" })}`), {});
  if (status === 403)
    throw new Refusal("forbidden", "SearXNG gives no JSON. Add json to search.formats in its settings.yml.");
  if (status === 429)
    throw new Refusal("unavailable", "SearXNG's limiter turned the search away. Add this machine to its pass_ip.");
  const answer = searxngAnswer.safeParse(json).data;
  if (!answer) throw new Refusal("invalid", `It answered ${status}, and not as SearXNG does. Check web.search.url.`);
  if (answer.results.length === 0 && answer.unresponsive_engines.length > 0) {
    const causes = answer.unresponsive_engines.map((engine) => engine.join(": ")).join(", ");
    throw new Refusal("unavailable", `SearXNG's engines did not answer (${causes}).`);
  }
  return answer.results.flatMap(({ url, title, content }) =>
    url ? { url, title: title ?? "", snippet: content ?? "" } : [],
  );
}

async function openWebUi(
  settings: SearchSettings & { kind: "open-webui" },
  query: string,
  env: NodeJS.ProcessEnv,
): Promise<Hit[]> {
  const key = env[settings.key_env]?.trim();
  if (!key) throw new Refusal("invalid", `Set ${settings.key_env} to an API key of your Open WebUI.`);
  const { status, json } = await ask(under(settings.url, "/api/v1/retrieval/process/web/search"), {
    method: "POST",
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    body: JSON.stringify({ queries: [query] }),
  });
  const answer = webUiAnswer.safeParse(json).data;
  if (answer)
    return answer.items.map(({ link, title, snippet }) => ({ url: link, title: title ?? "", snippet: snippet ?? "" }));
  const detail = z.object({ detail: z.string() }).safeParse(json).data?.detail ?? "";
  const mend = status === 401 ? `Check the key in ${settings.key_env}` : "Check Web Search in its admin settings";
  throw new Refusal("unavailable", `Open WebUI answered ${status}${detail && ` (${detail.slice(0, 200)})`}. ${mend}.`);
}

async function ask(url: string, request: RequestInit): Promise<{ status: number; json: unknown }> {
  const signal = withDeadline(DEADLINE_SECONDS);
  try {
    const response = await fetch(url, { ...request, signal, redirect: "error" });
    return { status: response.status, json: jsonOf(String(await bodyOf(response, MOST_MEGABYTES))) };
  } catch (error) {
    if (signal.aborted) throw new Refusal("unavailable", `It did not answer within ${DEADLINE_SECONDS} seconds.`);
    throw isRefusal(error) ? error : unreachable(error);
  }
}
