import { lookup as lookUpName } from "node:dns/promises";
import type { LookupFunction } from "node:net";
import pTimeout from "p-timeout";
import { Agent, fetch, type Response } from "undici";
import { shippedVersion } from "../../../base/paths.js";
import { isRefusal, messageOf, Refusal } from "../../../base/refusal.js";
import { addressesOf, type Lookup } from "./addresses.js";

const MOST_REDIRECTS = 5;

export interface DownloadOptions {
  allowHosts: readonly string[];
  seconds?: number;
  megabytes?: number;
  lookup?: Lookup;
}

export interface Download {
  /** Where the redirects ended. */
  url: URL;
  contentType: string;
  bytes: Buffer;
}

/** Sends no cookie, key or referrer. Rejects only with a `Refusal`. */
export async function download(address: string, options: DownloadOptions): Promise<Download> {
  const { seconds = 20 } = options;
  const ended = new AbortController();
  const message = new Refusal("unavailable", `It did not arrive within ${seconds} seconds.`);
  try {
    // A name's look-up takes no signal, so the deadline cannot be one.
    return await pTimeout(follow(new URL(address), options, ended.signal), { milliseconds: seconds * 1000, message });
  } catch (error) {
    throw isRefusal(error) ? error : unreachable(error);
  } finally {
    ended.abort();
  }
}

export function unreachable(error: unknown): Refusal {
  const cause = (error instanceof Error && error.cause) || error;
  return new Refusal(
    "unavailable",
    `It cannot be reached (${messageOf(cause) || (cause as NodeJS.ErrnoException).code}).`,
  );
}

async function follow(first: URL, options: DownloadOptions, signal: AbortSignal): Promise<Download> {
  const { allowHosts, megabytes = 20, lookup = (name) => lookUpName(name, { all: true }) } = options;
  const headers = { "user-agent": `RoundTable/${shippedVersion()}`, accept: "text/html, application/pdf, */*;q=0.5" };
  let url = first;
  for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
    const addresses = await addressesOf(url, allowHosts, lookup);
    const pinned: LookupFunction = (_name, _options, found) => found(null, addresses);
    const dispatcher = new Agent({ connect: { lookup: pinned, autoSelectFamily: true } });
    try {
      const response = await fetch(url, { dispatcher, headers, signal, redirect: "manual" });
      const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
      if (location) url = new URL(location, url);
      else if (!response.ok) throw refusalFor(response.status);
      else
        return {
          url,
          contentType: response.headers.get("content-type") ?? "",
          bytes: await bodyOf(response, megabytes),
        };
    } finally {
      await dispatcher.destroy();
    }
  }
  throw new Refusal("unavailable", `It redirects more than ${MOST_REDIRECTS} times.`);
}

/** Counts the bytes as they are unpacked, whatever length the server declares. */
export async function bodyOf(response: Response, megabytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of response.body ?? []) {
    length += chunk.length;
    if (length > megabytes * 1024 * 1024)
      throw new Refusal("too_large", `It is larger than the limit of ${megabytes} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function refusalFor(status: number): Refusal {
  if (status === 404 || status === 410) return new Refusal("not_found", `There is no such page (${status}).`);
  if ([401, 402, 403].includes(status)) {
    return new Refusal(
      "forbidden",
      `It is behind a sign-in, or turns programs away (${status}). Save the page and attach it.`,
    );
  }
  return new Refusal("unavailable", `Its server answered with an error (${status}).`);
}
