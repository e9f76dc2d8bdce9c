import type { Update } from "../../clerk/follow.js";

const KEEP_ALIVE_MS = 15_000;

/** JSON holds no line break, so each event's data is one line. */
function framed(update: Update): string {
  if (update.type !== "recorded") return `event: ${update.type}\ndata: ${JSON.stringify(update)}\n\n`;
  return `event: recorded\nid: ${update.event.seq}\ndata: ${JSON.stringify(update.event)}\n\n`;
}

/**
 * A round's updates as server-sent events, until it is closed or, with `untilRest`, no longer running. The client
 * pulls one batch at a time, in one write: Hono's own helper writes each event apart, at several times the cost.
 */
export async function eventStream(
  follow: (signal: AbortSignal) => AsyncGenerator<Update[]>,
  untilRest: boolean,
): Promise<Response> {
  const gone = new AbortController();
  const batches = follow(gone.signal);
  // The first batch is awaited here, so that a refusal still gets its own status.
  let first: IteratorResult<Update[]> | undefined = await batches.next();
  let keepAlive: NodeJS.Timeout | undefined;
  const isLast = (update: Update): boolean =>
    update.type === "status" && (update.status === "closed" || (untilRest && update.status !== "running"));
  const leave = async (): Promise<void> => {
    clearInterval(keepAlive);
    gone.abort();
    await batches.return(undefined);
  };

  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      keepAlive = setInterval(
        () => stream.desiredSize === 1 && stream.enqueue(Buffer.from(": keep-alive\n\n")),
        KEEP_ALIVE_MS,
      ).unref();
    },
    async pull(stream) {
      const { value, done } = first ?? (await batches.next());
      first = undefined;
      if (done || gone.signal.aborted) return;
      stream.enqueue(Buffer.from(value.map(framed).join("")));
      if (!value.some(isLast)) return;
      stream.close();
      await leave();
    },
    cancel: leave,
  });
  const headers = { "Content-Type": "text/event-stream", "Cache-Control": "no-cache", "Transfer-Encoding": "chunked" };
  return new Response(body, { headers });
}
