import { decodeBuffer, getEncoding } from "encoding-sniffer";
import { decode } from "../../../base/decode.js";

/** A web page's source. `charset` is the one that its server named. */
export function decodePage(bytes: Buffer, charset?: string): ReturnType<typeof decode> {
  const options = { transportLayerEncodingLabel: charset };
  const encoding = getEncoding(bytes, options);
  // Of the encodings that a page may declare, `decode` lacks this one.
  return encoding === "ISO-2022-JP" ? { text: decodeBuffer(bytes, options), encoding } : decode(bytes, encoding);
}
