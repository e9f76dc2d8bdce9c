import { expect, test } from "vitest";
import { decodeText } from "../../base/decode.js";

const utf16 = (text) => Buffer.from(text, "utf16le");

test.each(["Zoë paid €5 — “twice”.\nThe end\n", "Глава первая. Всё смешалось в доме\n", "ab"])(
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

test("Windows-1252 keeps its quotation marks, dashes and euro sign", () => {
  expect(decodeText(Buffer.from("\x93Zo\xeb\x94 \x97 \x805\x85", "latin1"))).toBe("“Zoë” — €5…");
});

test("one Windows-1252 byte in UTF-8 garbles nothing else", () => {
  expect(decodeText(Buffer.concat([Buffer.from("café, naïve, it"), Buffer.of(0x92), Buffer.from("s")]))).toBe(
    "café, naïve, it’s",
  );
});

test("a stray zero byte does not make a short file UTF-16", () => {
  expect(decodeText(Buffer.from("name,paid\nZoë\0,5\n"))).toBe("name,paid\nZoë\0,5\n");
});
