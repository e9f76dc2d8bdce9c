import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { Refusal } from "../../../base/refusal.js";
import { oneLine } from "../../../base/text.js";
import { readHtml } from "./html.js";
import { decodePage } from "./page-text.js";
import type { Reading } from "./reading.js";

/** With less than this, what the library took for the article may be any one box of a short page. */
const SHORTEST_ARTICLE = 500;
const OWN_STYLE = "data-own-style";

/** A web page without its menus, advertisements and footers. `charset` is the one that its server named. */
export function readArticle(bytes: Buffer, charset?: string): Reading & { title: string } {
  const html = decodePage(bytes, charset).text;
  // A browser supplies the tags that a page leaves out, and this parser does not.
  const { document } = parseHTML(/<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`);
  const title = oneLine(document.querySelector("title")?.textContent ?? "");
  const asksForPassword = document.querySelector("input[type=password]") !== null;
  const article = readHtml(articleIn(document));
  if (article.text.length >= SHORTEST_ARTICLE) return { ...article, title };
  if (asksForPassword) throw new Refusal("forbidden", "It is behind a sign-in. Save the page and attach it.");
  const whole = readHtml(html);
  if (whole.text === "")
    throw new Refusal("invalid", "It shows no text without a browser. Save the page and attach it.");
  return { ...whole, title };
}

/** The library drops all styles, and they may strike a price or raise its cents. */
function articleIn(document: Document): string {
  const sheets = [...document.querySelectorAll("style, link[rel=stylesheet]")].map((sheet) => sheet.outerHTML);
  for (const each of document.querySelectorAll("[style]"))
    each.setAttribute(OWN_STYLE, each.getAttribute("style") ?? "");
  const article = new Readability(document, { keepClasses: true, serializer: (node) => node as Element }).parse()
    ?.content;
  for (const each of article?.querySelectorAll(`[${OWN_STYLE}]`) ?? [])
    each.setAttribute("style", each.getAttribute(OWN_STYLE) ?? "");
  return sheets.join("") + (article?.innerHTML ?? "");
}
