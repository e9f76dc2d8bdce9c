import type { Attachment } from "../../protocol/setup.js";

export type Source = Attachment & { url?: string; notices?: string[]; image?: { media_type: string; data: string } };

export interface Hit {
  url: string;
  title: string;
  snippet: string;
}

/** Where a round's sources come from. Each rejects only with a `Refusal` that names the cause. */
export interface Sources {
  /** A document's text, or a picture without its location and camera data. */
  readFile(name: string, bytes: Uint8Array): Promise<Source>;
  readPage(url: string): Promise<Source>;
  search(query: string): Promise<Hit[]>;
}
