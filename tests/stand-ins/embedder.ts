import { json } from "node:stream/consumers";
import { serveOnLoopback } from "./loopback.js";

/** A bag of words, hashed: texts are alike as far as they share words. Each `seed` is another model. */
export function hashedWords(text, seed = 0, dimensions = 256) {
  const vector = new Array(dimensions).fill(0);
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu) ?? [""]) {
    let hash = 2166136261 + seed;
    for (const character of word) hash = Math.imul(hash ^ character.codePointAt(0), 16777619);
    vector[(hash >>> 9) % dimensions] += hash < 0 ? -1 : 1;
  }
  return vector;
}

/** Ollama's `/api/show` and `/api/embed`. Set `embed`, `shown` or `fault` to change what it answers. */
export async function startEmbedder() {
  const stand = {
    /** Every text that it was sent. */
    inputs: [],
    embed: (text) => hashedWords(text),
    shown: { capabilities: ["embedding"] },
    /** Given a request's path and body, may give the `[status, body]` to answer with. */
    fault: (_path, _body) => undefined,
  };
  async function answer(path, body) {
    const input = path === "/api/embed" ? [body.input].flat() : [];
    stand.inputs.push(...input);
    const fault = await stand.fault(path, body);
    if (fault) return fault;
    return [
      200,
      path === "/api/show" ? stand.shown : { model: body.model, embeddings: input.map((text) => stand.embed(text)) },
    ];
  }
  const { url, close } = await serveOnLoopback(async (request, response) => {
    const [status, body] = await answer(request.url, await json(request));
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  return Object.assign(stand, { url, stop: close });
}
