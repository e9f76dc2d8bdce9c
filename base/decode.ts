import { convert } from "encoding";
import { chardet } from "jschardet";

/** Given more to choose from, the library takes a short Western text for Russian, Greek or Baltic. */
const ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "windows-1252", "ascii"];

/** The library chooses among Unicode, Windows-1252 and the encoding that a web page declares. Lines end in `\n`. */
export function decode(bytes: Uint8Array, declared = "utf-8"): { text: string; encoding: string | null } {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: [...ENCODINGS, declared],
    maxBytes: bytes.length + 1,
  });
  const text = new TextDecoder().decode(convert(bytes, "utf-8", encoding));
  return { text: text.replace(/\r\r\n|\r\n?/g, "\n"), encoding };
}

export const decodeText = (bytes: Uint8Array): string => decode(bytes).text;
