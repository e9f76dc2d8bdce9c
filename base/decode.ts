/** Windows-1252 for the bytes 0x80 to 0x9F. Some releases of Node decode that label as Latin-1, which lacks them. */
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";
const UTF_8_SEQUENCE_OR_STRAY_BYTE =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
const SAMPLE_BYTES = 8192;

/** Text as people save it: UTF-8, UTF-16 or Windows-1252. The byte order mark goes, and every line ends in `\n`. */
export function decodeText(bytes: Uint8Array): string {
  const utf16 = utf16Order(bytes);
  const text = utf16 ? new TextDecoder(utf16).decode(bytes) : decodeEightBit(bytes);
  return text.replace(/^\ufeff+/, "").replace(/\r\r\n|\r\n?/g, "\n");
}

/** With no mark, UTF-16 shows in its spaces, digits and line ends, whose zero bytes all fall on one side. */
function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const length = Math.min(bytes.length, SAMPLE_BYTES);
  let little = 0;
  let big = 0;
  for (let index = 0; index + 1 < length; index += 2) {
    if (bytes[index] !== 0 && bytes[index + 1] === 0) little++;
    if (bytes[index] === 0 && bytes[index + 1] !== 0) big++;
  }
  // A stray zero in eight-bit text is not enough: either most letters are Latin, or the others leave control bytes.
  const hasControls = bytes.subarray(0, length).some((byte) => byte > 0 && byte < 9);
  if (Math.max(little, big) < length / (hasControls ? 100 : 4)) return undefined;
  if (little > big * 3) return "utf-16le";
  return big > little * 3 ? "utf-16be" : undefined;
}

function decodeEightBit(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const marked = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    const latin1 = Buffer.from(bytes).toString("latin1");
    if (!marked && !isMostlyUtf8(latin1)) return latin1.replace(/[\x80-\x9f]/g, fromWindows1252);
    return latin1.replace(UTF_8_SEQUENCE_OR_STRAY_BYTE, (found) =>
      found.length === 1 ? fromWindows1252(found) : Buffer.from(found, "latin1").toString("utf8"),
    );
  }
}

/** One byte pasted into a UTF-8 file must not garble all of its other accents. */
function isMostlyUtf8(latin1: string): boolean {
  let balance = 0;
  for (const [found] of latin1.slice(0, SAMPLE_BYTES * 128).matchAll(UTF_8_SEQUENCE_OR_STRAY_BYTE)) {
    balance += found.length === 1 ? -1 : 1;
  }
  return balance > 0;
}

function fromWindows1252(character: string): string {
  return WINDOWS_1252[character.charCodeAt(0) - 0x80] ?? character;
}
