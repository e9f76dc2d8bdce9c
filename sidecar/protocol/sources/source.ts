/** From where to where in a text, in characters. */
export type Span = [start: number, end: number];

export interface Picture {
  media_type: string;
  /** In base64. */
  data: string;
}

/** A file, picture, web page or search result. A round's public sources are numbered from 1, in their order. */
export interface Source {
  name: string;
  /** Empty for a picture. */
  text: string;
  url?: string;
  /** What the original holds and the text does not. */
  notices?: string[];
  /** A prompt names it by `sha256`. */
  image?: Picture & { sha256: string };
  /** The passages of a long text, those that bear most on the question first. */
  ranking?: Span[];
  /** The earlier round of the thread that it came with. Absent, it came with this one. */
  round?: string;
}

/** What a round could fetch, if the operator agrees. Nothing of it has been sent. */
export interface Offer {
  urls: string[];
  search?: { query: string; service: string };
}
