import { posix } from "node:path";
import { unescape as unescapePath } from "node:querystring";
import { DomUtils, parseDocument } from "htmlparser2";
import { decodeText } from "../../../base/decode.js";
import { Refusal } from "../../../base/refusal.js";
import { oneLine } from "../../../base/text.js";
import type { Archive } from "./archive.js";
import { descendants, type Tree } from "./elements.js";
import { readHtml } from "./html.js";
import { decodePage } from "./page-text.js";
import { PICTURES_UNREAD, type Reading } from "./reading.js";

type Attributes = Record<string, string | undefined>;
/** The attributes of each element of that name, whatever its namespace prefix. */
type Elements = (name: string) => Attributes[];

const ENCRYPTION = "META-INF/encryption.xml";

/** The book's pages in reading order. A page with no heading takes its title from the table of contents. */
export async function readEpub(archive: Archive): Promise<Reading> {
  const packagePath = elementsOf(await readXml(archive, "META-INF/container.xml"))("rootfile")[0]?.["full-path"];
  if (!packagePath) throw new Error("it names no contents");
  const contents = elementsOf(await readXml(archive, packagePath));
  const items = new Map(contents("item").map((item) => [item.id, item]));
  const skipped: string[] = [];
  const paths = contents("itemref").flatMap(({ idref }) => {
    const item = items.get(idref);
    if (!item?.href) throw new Error(`its part ${idref} is missing`);
    if (item["media-type"]?.startsWith("image/")) skipped.push(PICTURES_UNREAD);
    else if (isContents(item)) skipped.push("Its contents page is left out.");
    else return [resolve(packagePath, item.href)];
    return [];
  });
  await refuseIfEncrypted(archive, new Set(paths));

  const titles = await titlesByPath(archive, packagePath, [...items.values()]);
  const sheetPaths = archive.names.filter((name) => name.endsWith(".css"));
  const sheets = new Map(
    (await archive.read(sheetPaths)).map((bytes, index) => [sheetPaths[index], decodeText(bytes)]),
  );
  const readings = (await archive.read(paths)).map((bytes, index) =>
    readHtml(decodePage(bytes).text, {
      isXml: true,
      linkedSheet: (href) => sheets.get(resolve(paths[index] ?? "", href)),
    }),
  );
  const pages = readings.map(({ text }, index) => {
    const title = titles.get(paths[index] ?? "");
    if (!title || text === "" || /^#{1,6} /m.test(text)) return text;
    return text.startsWith(`${title}\n`) ? `# ${text}` : `# ${title}\n\n${text}`;
  });
  const notices = [...new Set([...skipped, ...readings.flatMap((reading) => reading.notices)])];
  return { text: pages.filter((page) => page !== "").join("\n"), notices };
}

/** Many unprotected books list their fonts as encrypted, so only a listed page counts. */
async function refuseIfEncrypted(archive: Archive, pages: ReadonlySet<string>): Promise<void> {
  if (!archive.has(ENCRYPTION)) return;
  const references = elementsOf(await readXml(archive, ENCRYPTION))("CipherReference");
  if (references.some(({ URI }) => URI && pages.has(resolve("", URI)))) {
    throw new Refusal("invalid", "It is encrypted with copy protection (DRM). Use a copy that has none.");
  }
}

async function titlesByPath(archive: Archive, packagePath: string, items: Attributes[]): Promise<Map<string, string>> {
  const titles = new Map<string, string>();
  const href = items.find(isContents)?.href;
  const path = href && resolve(packagePath, href);
  if (!path || !archive.has(path)) return titles;
  const links = DomUtils.findAll(({ name }) => name === "a" || name === "content", await readXml(archive, path));
  for (const link of links) {
    const target = resolve(path, link.attribs.href ?? link.attribs.src ?? "");
    const label = link.name === "a" ? link : DomUtils.prevElementSibling(link);
    if (label && !titles.has(target)) titles.set(target, oneLine(DomUtils.textContent(label)));
  }
  return titles;
}

function isContents({ properties = "", href = "" }: Attributes): boolean {
  return /\bnav\b/.test(properties) || href.endsWith(".ncx");
}

async function readXml(archive: Archive, path: string): Promise<Tree> {
  return parseDocument(decodeText(Buffer.concat(await archive.read([path]))), { xmlMode: true });
}

function elementsOf(xml: Tree): Elements {
  return (name) => descendants(xml, name).map((found) => found.attribs);
}

function resolve(from: string, href: string): string {
  return posix.join(posix.dirname(from), unescapePath(href.split("#")[0] ?? ""));
}
