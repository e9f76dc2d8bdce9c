import { Ollama } from "ollama";
import { z } from "zod";

const complaint = z.object({ error: z.string() });

/** An Ollama that answered with an error status. The message is its own words, and empty if it gave none. */
export class OllamaError extends Error {
  constructor(
    readonly status: number,
    said = "",
  ) {
    super(said);
  }
}

/** Ollama's own client, which follows no redirect here. It takes a signal only when it is made. */
export function ollamaAt(host: string, signal?: AbortSignal): Ollama {
  return new Ollama({
    host,
    async fetch(url, init) {
      const response = await fetch(url, { ...init, redirect: "error", signal });
      if (response.ok) return response;
      // Left to itself, the client remarks on such a body on standard output, which belongs to --json and MCP.
      const said = complaint.safeParse(await response.json().catch(() => undefined)).data?.error;
      throw new OllamaError(response.status, said);
    },
  });
}
