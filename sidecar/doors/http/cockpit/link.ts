import { z } from "zod";
import { Refusal } from "../../../../base/refusal.js";
import { EDITOR_HEADER, editorKey } from "./editor-key.js";

const ANSWER_MS = 10_000;

/**
 * Asks a running sidecar for a link that signs one browser in. A page's `#/…` may be added to it. Given the home, that
 * browser may also edit the settings.
 */
export async function cockpitLink({ url, token }: { url: string; token: string }, home?: string): Promise<string> {
  const asEditor = home ? { [EDITOR_HEADER]: editorKey(home) } : undefined;
  try {
    const response = await fetch(`${url}/cockpit/links`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, ...asEditor },
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    return z.object({ link: z.url() }).parse(await response.json()).link;
  } catch {
    throw new Refusal("unavailable", `The sidecar at ${url} gave no link to the cockpit. Restart it, and try again.`);
  }
}
