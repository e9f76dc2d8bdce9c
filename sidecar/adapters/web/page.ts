import { posix } from "node:path";
import { unescape as unescapePath } from "node:querystring";
import { isRefusal, messageOf } from "../../../base/refusal.js";
import type { Read } from "../../clerk/ports/sources.js";
import { readBytes } from "../documents/read.js";
import { damaged } from "../documents/reading.js";
import { readers } from "../documents/reading-pool.js";
import { type DownloadOptions, download } from "./download.js";

const LONGEST_TITLE = 150;

/** A page's article, or the text of a file such as a PDF. Rejects only with a `Refusal`. */
export async function readPage(address: string, options: DownloadOptions): Promise<Read> {
  const { url, contentType, bytes } = await download(address, options);
  const file = unescapePath(posix.basename(url.pathname));
  const isPage = /html/i.test(contentType) && bytes.toString("latin1", 0, 5) !== "%PDF-";
  try {
    const { title, text, notices } = isPage
      ? await readers.run("article", bytes, /charset="?([\w-]+)/i.exec(contentType)?.[1])
      : { ...(await readBytes(file, bytes)), title: file };
    return {
      name: (title || url.host).slice(0, LONGEST_TITLE),
      url: url.href,
      text,
      ...(notices.length > 0 && { notices }),
    };
  } catch (error) {
    throw isRefusal(error) ? error : damaged(messageOf(error));
  }
}
