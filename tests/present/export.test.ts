import { expect, onTestFinished, test, vi } from "vitest";
import { openServices } from "../../sidecar/app/services.js";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import { loadConfig } from "../../sidecar/config/load.js";
import { EXPORT_FORMATS, exportRound } from "../../sidecar/present/export.js";
import { inertHtml } from "../../sidecar/present/inert-html.js";
import { speaking, tableHome } from "../stand-ins/table.js";

vi.mock("node:os", async (original) => ({
  ...(await original()),
  userInfo: () => ({ username: "guinevere" }),
  hostname: () => "camelot-7",
  homedir: () => "/Users/Gwen Leodegrance",
}));

const TELLING = [
  "/home/someone/notes.md",
  "~/diary.txt",
  "C:\\Users\\someone\\plan.docx",
  "file:///srv/share/plan.pdf",
  "/Users/Gwen Leodegrance/letters",
  "http://192.168.1.20:11434/api",
  "localhost:8080",
  "nas.local",
  "gwen@example.com",
  "Guinevere",
  "camelot-7",
];
const HARMLESS = "Use and/or 1/2/3 at https://example.com/a/b, in version 10.2.3.";

test("a public export holds no private text, path, local address or user name, and the operator's holds all", async () => {
  const opening = `See ${TELLING.join(", and ")}. ${HARMLESS}`;
  const script = speaking({
    chair: { opening: "The hoard is in the well." },
    ann: { opening },
    cy: { opening: { status: 400, error: "no" } },
  });
  const { home, close } = await tableHome(script);
  const services = openServices({ home, config: loadConfig(home) });
  onTestFinished(() => services.close().then(close));
  const files = [{ name: "hoard.txt", text: "Nine crowns.", chair_only: true }];
  const { id } = await services.clerk.convene({ agenda: `Is ${home}/plan.md sound?`, files, go: true }, OPERATOR);
  const own = await services.clerk.atRest(id, OPERATOR);
  const published = await services.clerk.view(id, { ...OPERATOR, audience: "public" });

  for (const format of EXPORT_FORMATS) {
    const [whole, fit] = [exportRound(own, { format }), exportRound(published, { format })];
    for (const words of [...TELLING, "hoard", home, "127.0.0.1"]) expect(whole).toContain(words);
    expect(fit).not.toMatch(
      /someone|diary|srv|gwen|Leodegrance|192\.168|localhost|nas\.|guinevere|camelot|hoard|127\.0/i,
    );
    expect(fit).not.toContain(home);
    for (const words of [
      "Is [path] sound?",
      "and/or 1/2/3",
      "https://example.com/a/b",
      "10.2.3.",
      published.report!.headline,
    ])
      expect(fit).toContain(words);
  }
});

test.each([
  ["<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"],
  ["a <code><img src=x onerror=alert(1)//", "<p>a &lt;code&gt;&lt;img src=x onerror=alert(1)//</p>"],
  ["![a <b>](https://example.com/x.png)", "<p>[image not loaded: a &#60;b&#62;]</p>"],
  ["[go](javascript:alert(1)) [in](/api) <data:text/html,x>", "<p>go in data:text/html,x</p>"],
  ["# Title", "<h4>Title</h4>"],
])("%s stays inert", (markdown, html) => {
  expect(inertHtml(markdown).trim()).toBe(html);
});

test("a link cannot leave its attribute, and nesting too deep to parse is shown as it came", () => {
  expect(inertHtml('[a](https://example.com/"onclick="x)')).toContain('href="https://example.com/&#34;onclick=&#34;x"');
  expect(inertHtml(`${">".repeat(8000)} deep`)).toContain("deep");
});
