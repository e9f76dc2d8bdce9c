/** Long enough for a handoff, which is the slowest thing the sidecar does for one request. */
const ANSWER_MS = 6 * 60_000;

export const UNREACHABLE =
  "Round Table is not answering. Is it still running? Start it again with “roundtable cockpit”.";
const SIGNED_OUT = "This browser is no longer signed in. Run “roundtable cockpit” in a terminal.";

/** The sidecar's "no", or with the code "unreachable", its silence. The message is fit to show. */
export class Problem extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(path, { signal: AbortSignal.timeout(ANSWER_MS), cache: "no-store", ...init }).catch(
    () => {
      throw new Problem("unreachable", UNREACHABLE);
    },
  );
  if (response.ok) return response;
  const body: { error?: { code: string; message: string } } = await response.json().catch(() => ({}));
  if (response.status === 401) throw new Problem("unauthorized", SIGNED_OUT);
  throw new Problem(body.error?.code ?? "unreachable", body.error?.message ?? UNREACHABLE);
}

export const get = async <T>(path: string): Promise<T> => (await request(path)).json();

export async function post<T>(path: string, body: object): Promise<T> {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

export const erase = async <T>(path: string): Promise<T> => (await request(path, { method: "DELETE" })).json();

export const query = (fields: Record<string, string>): string => `?${new URLSearchParams(fields)}`;

export const roundPath = (id: string): string => `/api/rounds/${encodeURIComponent(id)}`;
