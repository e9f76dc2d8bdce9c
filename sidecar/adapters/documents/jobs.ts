import { extract } from "./extract.js";

/** The work that a reading process takes on. A library is loaded when it is first needed. */
export const JOBS = {
  extract,
  article: async (bytes: Buffer, charset?: string) => (await import("./article.js")).readArticle(bytes, charset),
  picture: async (bytes: Buffer) => (await import("./picture.js")).cleanPicture(bytes),
};

export type Jobs = typeof JOBS;
