import { zipSync } from "fflate";
import mammoth from "mammoth";
import { Refusal } from "../../../base/refusal.js";
import type { Archive } from "./archive.js";
import { textOfHtml } from "./html.js";

/** Tracked changes read as accepted, and footnotes follow the text. */
export async function readDocx(archive: Archive): Promise<string> {
  // Mammoth sets no bound on what it unpacks, so it gets a new archive of parts that have been measured.
  const names = archive.names.filter((name) => /\.(xml|rels)$/i.test(name));
  const parts = await archive.read(names);
  const measured = zipSync(Object.fromEntries(parts.map((part, index) => [names[index], part])), { level: 0 });
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(measured) },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    },
  );
  const text = textOfHtml(value.replace(/ <a href="#(foot|end)note-ref-\d+">↑<\/a>/g, ""));
  if (text === "" && value.includes("<img")) {
    throw new Refusal("invalid", "It holds only pictures, such as scanned pages. Run text recognition (OCR) on it.");
  }
  return text;
}
