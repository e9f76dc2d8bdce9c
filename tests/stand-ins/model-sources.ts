// Stand-ins for where models come from: an Ollama with its library behind it, and Hugging Face's file downloads.
import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { serveOnLoopback } from "./loopback.js";

export const sha256 = (bytes: Buffer | string) => createHash("sha256").update(bytes).digest("hex");

export interface HeldModel {
  name: string;
  gigabytes?: number;
  family?: string;
  embeds?: boolean;
  remote_host?: string;
}

const tagged = (name: string) => (name.includes(":") ? name : `${name}:latest`);

/** `library` says whether a pull of a model succeeds. Chats are passed on to `chatUrl`, a stand-in model server. */
export async function startOllamaStore(models: HeldModel[], library = (_model: string) => true, chatUrl?: string) {
  const requests: { path: string; model?: string }[] = [];
  const blobs = new Set<string>();
  const server = await serveOnLoopback(async (request, response) => {
    const path = request.url ?? "";
    const bytes = await buffer(request);
    const body = bytes.length > 0 && !path.startsWith("/api/blobs/") ? JSON.parse(bytes.toString()) : {};
    const name = body.model ?? body.name;
    requests.push({ path, model: name });
    const reply = (status: number, ...lines: object[]) =>
      response.writeHead(status).end(lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    const held = name && models.find((model) => tagged(model.name) === tagged(name));

    if (path === "/api/version") return reply(200, { version: "0.24.0" });
    if (path === "/api/tags") return reply(200, { models: models.map(listed) });
    if (path === "/api/show" && held) return reply(200, shown(held));
    if (path === "/api/show") return reply(404, { error: `model '${name}' not found` });
    if (path === "/api/pull") {
      const failure = { error: "pull model manifest: dial tcp: lookup registry.ollama.ai: no such host" };
      if (!library(name)) return reply(200, { status: "pulling manifest" }, failure);
      models.push({ name, embeds: name.includes("embed") });
      return reply(200, { status: "pulling manifest" }, { total: 9, completed: 9 }, { status: "success" });
    }
    if (path.startsWith("/api/blobs/")) {
      if (!path.endsWith(sha256(bytes))) return reply(400, { error: "digest mismatch" });
      blobs.add(`sha256:${sha256(bytes)}`);
      return reply(201);
    }
    if (path === "/api/create") {
      if (!Object.values<string>(body.files).every((digest) => blobs.has(digest)))
        return reply(500, { error: "no blob" });
      models.push({ name });
      return reply(200, { status: "success" });
    }
    if (path !== "/api/chat" || !chatUrl) return reply(404, { error: "not found" });
    const answer = await fetch(chatUrl + path, { method: "POST", body: bytes });
    return response.writeHead(answer.status).end(await answer.text());
  });
  const modelsIn = (path: string) => requests.filter((seen) => seen.path === path).map(({ model }) => model);
  return { ...server, models, requests, modelsIn };
}

function listed({ name, gigabytes = 1, family = name, remote_host }: HeldModel) {
  return { name: tagged(name), size: gigabytes * 1e9, details: { family }, remote_host };
}

function shown({ embeds, remote_host }: HeldModel) {
  return { capabilities: [embeds ? "embedding" : "completion"], remote_host };
}

/** Serves `files` by path, with ranges. The first `drops` downloads of a large file break off half way. */
export async function startHub(files: Record<string, Buffer>, drops = 0) {
  const ranges: (string | undefined)[] = [];
  const server = await serveOnLoopback((request, response) => {
    const file = files[request.url?.split("/resolve/main/")[1] ?? ""];
    if (!file) return response.writeHead(404).end();
    const from = Number(/\d+/.exec(request.headers.range ?? "0"));
    const rest = file.subarray(from);
    response.writeHead(from ? 206 : 200, { "content-length": rest.length });
    if (file.length < 1000) return response.end(rest);
    ranges.push(request.headers.range);
    if (ranges.length > drops) return response.end(rest);
    return response.write(rest.subarray(0, rest.length / 2), () => response.socket?.end());
  });
  return { ...server, ranges };
}
