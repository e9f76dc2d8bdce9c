import { expect, test } from "vitest";
import { decodeText } from "../../base/decode.js";

const utf16 = (text) => Buffer.from(text, "utf16le");

test.each(["Zoë paid €5 — “twice”.\nThe end\n", "Глава первая. Всё смешалось в доме\n"])(
  "%j reads alike however it is saved",
  (text) => {
    for (const saved of [text, text.replaceAll("\n", "\r\n"), text.replaceAll("\n", "\r")]) {
      for (const marked of [saved, `\ufeff${saved}`]) {
        expect(decodeText(Buffer.from(marked))).toBe(text);
        expect(decodeText(utf16(marked))).toBe(text);
        expect(decodeText(utf16(marked).swap16())).toBe(text);
      }
    }
  },
);

test.each([
  ["\x93Zo\xeb\x94 \x97 \x805\x85", "“Zoë” — €5…"],
  ["caf\xe9", "café"],
  ["name,paid\nZo\xeb,5\n", "name,paid\nZoë,5\n"],
  ["Gr\xf6\xdfe 5 m\xb2, 20 \xb0C", "Größe 5 m², 20 °C"],
  ["\xbfQu\xe9 a\xf1o?", "¿Qué año?"],
  ["p\xe4ssword", "pässword"],
])("Windows-1252 is read, however short: %j", (bytes, text) => {
  expect(decodeText(Buffer.from(bytes, "latin1"))).toBe(text);
});

test.each(["", "BMW für Zoë", "\x1b[31mred\x1b[0m", "a +AGE- b ~{ab~}", `${"x ".repeat(200_000)}é`])(
  "UTF-8 is taken for nothing else (%#)",
  (text) => {
    expect(decodeText(Buffer.from(text))).toBe(text);
  },
);
