import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { serveOnLoopback } from "./loopback.js";

type Route = string | ((response: ServerResponse, request: IncomingMessage) => unknown);

export const json =
  (body: unknown, status = 200): Route =>
  (response) =>
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));

/** An article as a news site sets it, among menus and a footer. */
export const articleOf = (title: string, words: string): string =>
  `<!doctype html><html><head><title>${title}</title></head><body><nav><a href="/">Home</a> <a href="/shop">Shop</a></nav>
  <article><p>${words}</p>${"<p>The society has met in the old mill, rain or shine, on the first Monday of each month.</p>".repeat(7)}</article>
  <footer><a href="/cookies">Cookie settings</a></footer></body></html>`;

/** A site on loopback. A string is a page, and any other path is missing. It keeps each request whole. */
export async function serveSite(routes: Record<string, Route> = {}) {
  const requests: { url: string; headers: IncomingMessage["headers"]; body: string }[] = [];
  const served = await serveOnLoopback(async (request, response) => {
    const { url = "", headers } = request;
    requests.push({ url, headers, body: await text(request) });
    const route = routes[url.split("?")[0]!];
    if (typeof route === "function") route(response, request);
    else response.writeHead(route ? 200 : 404, { "content-type": "text/html; charset=utf-8" }).end(route);
  });
  return Object.assign(served, { host: new URL(served.url).host, routes, requests });
}
