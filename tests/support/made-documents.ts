import { deflateSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";

export type PrintedLine = [text: string, baseline: number, size?: number, left?: number];

export function zipOf(parts: Record<string, string | Uint8Array>): Uint8Array {
  const entries = Object.entries(parts).map(([name, part]) => [name, typeof part === "string" ? strToU8(part) : part]);
  return zipSync(Object.fromEntries(entries), { level: 1 });
}

/** A page is its printed lines and drawing operators, or its content stream already packed. */
export function pdfOf(pages: ((PrintedLine | string)[] | Buffer)[], trailer = ""): Buffer {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${4 + index * 2} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ...pages.flatMap((page, index) => {
      const packed = Buffer.isBuffer(page)
        ? page
        : deflateSync(
            Buffer.from(page.map((line) => (typeof line === "string" ? line : printed(line))).join("\n"), "latin1"),
          );
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F1 3 0 R >> >> /Contents ${5 + index * 2} 0 R >>`,
        `<< /Length ${packed.length} /Filter /FlateDecode >>\nstream\n${packed.toString("latin1")}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + end, "latin1");
}

function printed([text, baseline, size = 11, left = 72]: PrintedLine): string {
  return `BT /F1 ${size} Tf ${left} ${baseline} Td (${text}) Tj ET`;
}

export function docxOf(body: string, parts: Record<string, string | Uint8Array> = {}): Uint8Array {
  const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  return zipOf({
    "word/document.xml": `<w:document xmlns:w="${namespace}" xmlns:m="${OFFICE}/officeDocument/2006/math"><w:body>${body}</w:body></w:document>`,
    ...parts,
  });
}

const OFFICE = "http://schemas.openxmlformats.org";
const RELATIONS = `${OFFICE}/officeDocument/2006/relationships`;

export function relationsOf(type: string, targets: string[]): string {
  const links = targets.map(
    (target, id) => `<Relationship Id="r${id}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${OFFICE}/package/2006/relationships">${links.join("")}</Relationships>`;
}

/** One sheet. A cell with `s="1"` has the first of the number formats. */
export function xlsxOf(rows: string[], formats: string[]): Uint8Array {
  const namespace = `xmlns="${OFFICE}/spreadsheetml/2006/main"`;
  const codes = formats.map((code, id) => `<numFmt numFmtId="${170 + id}" formatCode="${code}"/>`).join("");
  const styles = formats.map((_, id) => `<xf numFmtId="${170 + id}"/>`).join("");
  const data = rows.map((cells, index) => `<row r="${index + 1}">${cells}</row>`).join("");
  return zipOf({
    "_rels/.rels": relationsOf("officeDocument", ["xl/workbook.xml"]),
    "xl/workbook.xml": `<workbook ${namespace} xmlns:r="${RELATIONS}"><sheets><sheet name="Dues" sheetId="1" r:id="r0"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationsOf("worksheet", ["worksheets/sheet1.xml"]),
    "xl/styles.xml": `<styleSheet ${namespace}><numFmts>${codes}</numFmts><cellXfs><xf numFmtId="0"/>${styles}</cellXfs></styleSheet>`,
    "xl/worksheets/sheet1.xml": `<worksheet ${namespace}><sheetData>${data}</sheetData></worksheet>`,
  });
}

/** A slide is its shapes. The slides are shown in the order given, and their parts are numbered in the reverse. */
export function pptxOf(slides: string[], more: Record<string, string> = {}): Uint8Array {
  const namespaces = `xmlns:p="${OFFICE}/presentationml/2006/main" xmlns:a="${OFFICE}/drawingml/2006/main" xmlns:r="${RELATIONS}"`;
  const names = slides.map((_, index) => `slides/slide${slides.length - index}.xml`);
  const order = slides.map((_, id) => `<p:sldId id="${256 + id}" r:id="r${id}"/>`).join("");
  const parts = slides.map((shapes, id) => [
    `ppt/${names[id]}`,
    `<p:sld ${namespaces}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`,
  ]);
  return zipOf({
    "ppt/presentation.xml": `<p:presentation ${namespaces}><p:sldIdLst>${order}</p:sldIdLst></p:presentation>`,
    "ppt/_rels/presentation.xml.rels": relationsOf("slide", names),
    ...Object.fromEntries(parts),
    ...more,
  });
}

export function odtOf(body: string, styles = "", parts: Record<string, string> = {}): Uint8Array {
  const namespaces = ["office", "text", "style"].map(
    (name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  const content = `<office:automatic-styles>${styles}</office:automatic-styles><office:body><office:text>${body}</office:text></office:body>`;
  return zipOf({
    mimetype: "application/vnd.oasis.opendocument.text",
    "content.xml": `<office:document-content ${namespaces.join(" ")}>${content}</office:document-content>`,
    ...parts,
  });
}

/** The pages are read in the order given, and stored and listed in the reverse. */
export function epubOf(pages: Record<string, string>, parts: Record<string, string> = {}): Uint8Array {
  const names = Object.keys(pages);
  const items = names.map(
    (name, id) => `<item id="p${id}" href="${encodeURI(name)}" media-type="application/xhtml+xml"/>`,
  );
  const spine = names.map((_, id) => `<itemref idref="p${id}"/>`).join("");
  return zipOf({
    mimetype: "application/epub+zip",
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="book/all.opf"/></rootfiles></container>',
    "book/all.opf": `<package><manifest><item id="toc" href="toc.ncx"/>${items.reverse().join("")}</manifest><spine>${spine}</spine></package>`,
    ...Object.fromEntries(
      names.reverse().map((name) => [`book/${name}`, `<html><head><title/></head><body>${pages[name]}</body></html>`]),
    ),
    ...parts,
  });
}
