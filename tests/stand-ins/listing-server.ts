// The model server behind the routes that list models: OpenAI's, Anthropic's, Ollama's and Open WebUI's.
import { request as forward } from "node:http";
import { serveOnLoopback } from "./loopback.js";
import { type Script, startModelServer } from "./model-server.js";

/** `models` are ids, or whole entries. Given `key`, a request without it gets a 401 that quotes what it had, as OpenAI's does. */
export async function startListingServer(
  models: (string | { id: string; [field: string]: unknown })[],
  { script, key }: { script?: Script; key?: string } = {},
) {
  const behind = await startModelServer(script);
  const data = models.map((model) => (typeof model === "string" ? { id: model, object: "model" } : model));
  const front = await serveOnLoopback((request, response) => {
    const { method, headers, url = "" } = request;
    const json = (status: number, body: object) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    const given = headers["x-api-key"] ?? headers.authorization?.replace("Bearer ", "");
    if (server.key && given !== server.key)
      return json(401, { error: { message: `Incorrect API key provided: ${given}` } });
    if (/\/models(\?|$)/.test(url)) return json(200, { object: "list", data });
    if (url === "/api/tags") return json(200, { models: data.map(({ id }) => ({ name: id, model: id, size: 1000 })) });
    const onward = forward(behind.url + url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 500, answer.headers)),
    );
    request.pipe(onward.on("error", () => response.destroy()));
  });
  const server = { url: front.url, key, behind, close: () => Promise.all([front.close(), behind.close()]) };
  return server;
}
