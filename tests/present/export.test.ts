import { expect, onTestFinished, test, vi } from "vitest";
import { openServices } from "../../sidecar/app/services.js";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import { loadConfig } from "../../sidecar/config/load.js";
import { EXPORT_FORMATS, exportRound } from "../../sidecar/present/export.js";
import { changesToPublish, fitToPublish } from "../../sidecar/present/publish.js";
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

  const changes = changesToPublish(published);
  expect(changes.map(({ was }) => was)).toEqual(expect.arrayContaining([...TELLING, `${home}/plan.md`]));
  expect(changes).toContainEqual({ was: "nas.local", now: "[local address]" });
  expect(changes.filter(({ was }) => was.includes("audit"))).toEqual([]);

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

const cleaned = (agenda: string): string => fitToPublish({ agenda, seats: [], record: "/srv/rt/audit/a" }).agenda;

test.each([
  "/Users/Jane Smith/Client Work/plan.xlsx",
  "/Users/Jane Smith",
  "/Users/Jane\\ Smith/Smith, John/Jane's q3 plan (2).xlsx",
  "/home/jane/terms and Conditions/signed copy.pdf",
  "C:\\Users\\Jane Smith\\OneDrive - Acme Ltd\\plan.xlsx",
  "\\\\nas\\Family Photos\\2024",
  "/Volumes/My Passport/Steuer für Jürgen/2025",
  "/vault/jane/taxes.pdf",
])("no part of %s is published, and the sentence goes on", (path) => {
  expect(cleaned(`Open ${path} and read it. Or see ${path}. Then stop.`)).toBe(
    "Open [path] and read it. Or see [path]. Then stop.",
  );
  expect(cleaned(`Open \`${path}\`.`)).toBe("Open `[path]`.");
});

test.each([
  "npm i react@18.2.0 @types/node@20.x vue@3.5.0-beta.rc; icon@2x.png; git@github.com:me/repo.git",
  "threading.local(), self.local, .env.local, jail.local and jdk.internal",
  "GET /api/v1/orders, /users/42/posts and POST /data/export",
  "#!/usr/bin/env bash; edit /etc/nginx/nginx.conf and ~/.ssh/config > /dev/null; listen on 0.0.0.0:80",
  "\\[ a \\\\ b \\] and C:\\Windows\\System32",
])("%s is published as it is", (text) => expect(cleaned(text)).toBe(text));

test("an account on a local host goes with its address", () => {
  expect(cleaned("ssh jane@192.168.1.5, then ssh bo@nas.lan.")).toBe("ssh [local address], then ssh [local address].");
});
