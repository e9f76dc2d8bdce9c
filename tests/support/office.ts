import { unzipSync } from "fflate";
import { expect } from "vitest";
import { readDocumentBytes } from "../../sidecar/adapters/documents/read.js";
import { zipOf } from "./made-documents.js";

export const read = (name: string, bytes: Uint8Array | string) => readDocumentBytes(name, Buffer.from(bytes));
export const noticeOf = (words: string) => [expect.stringContaining(words)];

/** A run of text in Word. */
export const run = (text: string, style = "") =>
  `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;

/** A text box on a slide. */
export const box = (text: string, placeholder = "") =>
  `<p:sp><p:nvSpPr><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;

export function edited(file: Uint8Array, part: string, edit: (xml: string) => string): Uint8Array {
  const parts = unzipSync(file);
  return zipOf({ ...parts, [part]: edit(Buffer.from(parts[part] ?? []).toString()) });
}
