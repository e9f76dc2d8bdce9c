import { tooLarge, WIRE_LIMIT } from "./reply.js";

export interface Framing {
  feed(text: string): void;
  /** The stream ended cleanly. */
  end(): void;
}

/** Splits a stream on line feeds only, since JSON may hold other line separators unescaped. Blank lines are dropped. */
export function lines(onLine: (line: string) => void): Framing {
  let held = "";
  const flush = (line: string) => {
    held = "";
    if (line.trim()) onLine(line);
  };
  return {
    feed(text) {
      let start = 0;
      for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
        flush(held + text.slice(start, end));
        start = end + 1;
      }
      held += text.slice(start);
      if (held.length > WIRE_LIMIT) throw tooLarge();
    },
    end: () => flush(held),
  };
}
