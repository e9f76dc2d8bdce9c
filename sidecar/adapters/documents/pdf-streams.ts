import { constants, inflateSync } from "node:zlib";
import { LIMITS } from "../../../base/limits.js";
import { swollen } from "./file-limit.js";

/** Fonts and drawings are packed like text, so an honest PDF unpacks to several times its size. */
const MOST_UNPACKED_BYTES = LIMITS.fileBytes * 4;
const NEVER_UNPACKED = /\/Subtype\s*\/Image|\/EmbeddedFile/;
const FONT_PROGRAM = /\/Length1|\/Subtype\s*\/(Type1C|CIDFontType0C|OpenType)/;
const ZLIB_HEADER = 0x78;

/** PDF.js unpacks a stream whole, cannot be interrupted and ignores its checksum, so the streams are tried first. */
export function checkStreams(bytes: Buffer): void {
  const isEncrypted = bytes.includes("/Encrypt");
  let unpackedBytes = 0;
  for (const { dictionary, packed } of streamsOf(bytes)) {
    if (!dictionary.includes("/FlateDecode") || NEVER_UNPACKED.test(dictionary)) continue;
    try {
      unpackedBytes += inflateSync(packed, {
        maxOutputLength: LIMITS.fileBytes,
        finishFlush: constants.Z_SYNC_FLUSH,
      }).length;
    } catch (error) {
      if (error instanceof RangeError) throw swollen();
      const mayHoldText = packed[0] === ZLIB_HEADER && !FONT_PROGRAM.test(dictionary);
      if (mayHoldText && !isEncrypted) throw new Error("part of it is corrupt");
    }
    if (unpackedBytes > MOST_UNPACKED_BYTES) throw swollen();
  }
}

function* streamsOf(bytes: Buffer): Generator<{ dictionary: string; packed: Buffer }> {
  for (let keyword = bytes.indexOf("stream"); keyword >= 0; ) {
    const after = keyword + "stream".length;
    const lineEnd = /^\r?\n/.exec(bytes.toString("latin1", after, after + 2))?.[0];
    const end = lineEnd ? bytes.indexOf("endstream", after) : keyword;
    if (end < 0) return;
    if (lineEnd) {
      const dictionary =
        bytes
          .toString("latin1", Math.max(0, keyword - 1024), keyword)
          .split(" obj")
          .pop() ?? "";
      yield { dictionary, packed: bytes.subarray(after + lineEnd.length, end) };
    }
    keyword = bytes.indexOf("stream", end + "stream".length);
  }
}
