import type { Picture, Source } from "../../protocol/sources/source.js";

/** A source as a reader gives it. */
export type Read = Omit<Source, "image" | "ranking"> & { image?: Picture };

export interface Hit {
  url: string;
  title: string;
  snippet: string;
}

/** Where a round's sources come from. Each rejects only with a `Refusal` that names the cause. */
export interface Sources {
  /** A document's text, or a picture without its location and camera data. */
  readFile(name: string, bytes: Uint8Array): Promise<Read>;
  /** The private hosts that the config allows are read for the operator alone. */
  readPage(url: string, isOperator: boolean): Promise<Read>;
  search(query: string): Promise<Hit[]>;
}
