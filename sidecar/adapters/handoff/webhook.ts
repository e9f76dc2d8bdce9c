import { createHash } from "node:crypto";
import type { Handoff } from "../../clerk/ports/handoff.js";
import type { WebhookSettings } from "../../config/handoff.js";
import { shortLine } from "../../present/markup.js";
import { Endpoint } from "../seats/http/endpoint.js";
import { type Network, readWebhook } from "./environment.js";

const FORMAT = 1;
const REPLY_BYTES = 16 * 1024;

/** Posts once, since a receiver may act on every copy. Gives the start of its reply, and rejects unless that is a 2xx. */
export async function postHandoff(
  name: string,
  settings: WebhookSettings,
  network: Network,
  handoff: Handoff,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { url, key } = readWebhook(settings, network);
  const body = JSON.stringify({ version: FORMAT, ...handoff });
  const peer = { name: `The webhook ${name}`, ifUnreachable: "Check its address, and that it and the network are up." };
  const headers = {
    "idempotency-key": createHash("sha256").update(body).digest("hex"),
    ...authorization(url, key),
  };
  const response = await new Endpoint(peer, network).send(url.href, { headers, body, signal });
  const reply = await startOf(response.body);
  const status = response.statusCode;
  if (status >= 200 && status < 300) return reply || undefined;
  if (status >= 300 && status < 400) {
    throw new Error(
      `${peer.name} answered with a redirect (${status}), which is never followed. Use its final address.`,
    );
  }
  throw new Error(`${peer.name} answered ${status}${reply ? `: ${shortLine(reply)}` : "."}`);
}

function authorization({ username, password }: URL, key: string | undefined): Record<string, string> {
  if (key) return { authorization: `Bearer ${key}` };
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64")}` };
}

/** The status already says whether the decree arrived, so a reply that breaks off is kept as far as it came. */
async function startOf(body: AsyncIterable<Buffer>): Promise<string> {
  let bytes = Buffer.alloc(0);
  // The last word goes too: it could be the first half of a secret, which redaction would not know.
  const cut = (why: string): string =>
    `${bytes.toString("utf8", 0, REPLY_BYTES).replace(/\S{0,200}$/, "")}\n[${why}]`.trim();
  try {
    for await (const chunk of body) {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length > REPLY_BYTES) return cut("The reply is cut at 16 KB.");
    }
  } catch {
    return cut("The reply broke off.");
  }
  return bytes.toString().trim();
}
