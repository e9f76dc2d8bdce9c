import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { shippedPath } from "../../../../base/paths.js";
import { Refusal } from "../../../../base/refusal.js";

const FONTS = [
  { family: "Inter", style: "normal", file: "inter/files/inter-latin-wght-normal.woff2" },
  { family: "Newsreader", style: "normal", file: "newsreader/files/newsreader-latin-opsz-normal.woff2" },
  { family: "Newsreader", style: "italic", file: "newsreader/files/newsreader-latin-wght-italic.woff2" },
].map((font) => ({ ...font, name: `${font.family}-${font.style}.woff2` }));

const FONT_FACES = FONTS.map(
  ({ family, style, name }) =>
    `@font-face{font-family:${family};font-style:${style};font-weight:200 800;font-display:swap;src:url(/cockpit/files/${name})}`,
);
const STYLE = `${FONT_FACES.join("")}:root{color-scheme:light dark}
#signed-out{max-width:30rem;margin:22vh auto;padding:0 1.5rem;font:17px/1.6 system-ui,sans-serif}
#signed-out h1{font:2.2rem Georgia,serif}#signed-out pre{padding:1rem;border-radius:8px;background:#8882}`;

const ICON = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="16" cy="16" r="15" fill="#141c2e"/>' +
    '<path d="M16 4v16M11 10h10M10 20h12v6H10z" fill="none" stroke="#e2b866" stroke-width="2.4"/></svg>',
);

export const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  `style-src 'self' 'sha256-${createHash("sha256").update(STYLE).digest("base64")}'`,
  "font-src 'self'",
  "img-src data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types dompurify",
].join("; ");

/**
 * The same for everyone, and it holds nothing. A link from another site brings no strict cookie, but the page's own
 * request for its script does: so whoever is signed in gets the cockpit, and anyone else is left with the notice.
 */
export const SHELL = `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Round Table</title><link rel="icon" href="data:image/svg+xml,${ICON}"><style>${STYLE}</style>
<link rel="stylesheet" href="/cockpit/files/main.css"><script type="module" src="/cockpit/files/main.js"></script></head>
<body><main id="signed-out"><h1>Round Table</h1>
<p>This browser is not signed in. To open the cockpit, run this in a terminal:</p><pre>roundtable cockpit</pre>
<p>The link that it gives works once, within ten minutes. Then come back and reload this page.</p></main></body></html>
`;

const BUILT = new Map([
  ["main.js", "text/javascript; charset=utf-8"],
  ["main.css", "text/css; charset=utf-8"],
]);

/** The page's script, style or one of its fonts. */
export async function pageFile(name: string): Promise<Response> {
  const font = FONTS.find((candidate) => candidate.name === name);
  if (font) {
    const bytes = await readFile(createRequire(import.meta.url).resolve(`@fontsource-variable/${font.file}`));
    return new Response(bytes, {
      headers: { "Content-Type": "font/woff2", "Cache-Control": "private, max-age=86400" },
    });
  }
  const type = BUILT.get(name);
  if (!type) throw new Refusal("not_found", "The cockpit has no such file.");
  const bytes = await readFile(shippedPath("dist", "sidecar", "doors", "cockpit", name));
  return new Response(bytes, { headers: { "Content-Type": type } });
}
