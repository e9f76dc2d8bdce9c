// A sidecar with stand-in seats, and a real browser signed in to its cockpit.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { stringify } from "yaml";
import { findBrowser } from "../../../sidecar/adapters/seats/browser/find-browser.js";
import { OPERATOR } from "../../../sidecar/clerk/callers.js";
import { clientOf } from "../../../sidecar/clerk/client.js";
import { cockpitLink } from "../../../sidecar/doors/http/cockpit/link.js";
import { serve } from "../../../sidecar/doors/http/serve.js";
import { type Script, startModelServer } from "../../stand-ins/model-server.js";
import { speaking } from "../../stand-ins/table.js";

export const KNIGHTS = [
  ...["Merlin", "Gawain", "Morgana", "Percival", "Tristan", "Elaine", "Bedivere", "Kay"],
  ...["Galahad", "Isolde", "Lancelot", "Nimue", "Bors", "Lynette", "Palamedes", "Dinadan"],
];

export function launchBrowser(): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error("These tests need Chrome, Edge or Chromium.");
  return chromium.launch({ executablePath });
}

interface Hall {
  script?: Script;
  size?: number;
  table?: object;
  /** Settings by seat, laid over the stand-in's. */
  seats?: Record<string, object>;
  config?: object;
}

/** A seat's key and model are its knight's name in lower case. Merlin chairs, and every other seat counts as outside. */
export async function openHall(
  browser: Browser,
  { script = speaking(), size = 4, table, seats = {}, config }: Hall = {},
) {
  const models = await startModelServer(script);
  const home = mkdtempSync(join(tmpdir(), "roundtable-"));
  const keys = KNIGHTS.slice(0, size).map((name) => name.toLowerCase());
  const seatOf = (key: string, index: number) => ({
    name: KNIGHTS[index],
    ...("kind" in (seats[key] ?? {}) ? {} : models.seat("openai", index % 2 ? `${key}:cloud` : key)),
    ...seats[key],
  });
  const settings = {
    seats: Object.fromEntries(keys.map((key, index) => [key, seatOf(key, index)])),
    tables: { main: { chair: "merlin", seats: keys.slice(1), depth: "classic", ...table } },
    ...config,
  };
  writeFileSync(join(home, "roundtable.yaml"), stringify(settings));
  let sidecar = await serve({ home, port: 0 });
  const { url, token } = sidecar;
  const pages: Page[] = [];
  /** Uncaught errors, and breaches of the content security policy. */
  const errors: string[] = [];
  return {
    ...{ models, home, url, token, errors },
    services: () => sidecar.services,
    clerk: () => clientOf(sidecar.services.clerk, OPERATOR),
    atRest: (id: string) => sidecar.services.clerk.atRest(id, OPERATOR),
    async restart(meanwhile?: () => Promise<unknown>) {
      await sidecar.stop();
      await meanwhile?.();
      sidecar = await serve({ home, port: Number(new URL(url).port) });
    },
    async visit(hash = "", options: BrowserContextOptions = {}): Promise<Page> {
      const page = await (
        await browser.newContext({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce", ...options })
      ).newPage();
      pages.push(page);
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("console", (message) => /Security Policy|Trusted/.test(message.text()) && errors.push(message.text()));
      await page.goto((await cockpitLink(sidecar, home)) + hash);
      return page;
    },
    async close() {
      await Promise.all(pages.map((page) => page.context().close()));
      await sidecar.stop();
      await models.close();
      rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

/** `speaking`, for seats whose model may end in ":cloud". */
export function knights(exceptions: Parameters<typeof speaking>[0] = {}): Script {
  const script = speaking(exceptions) as Extract<Script, (call: never) => unknown>;
  return (call) => script({ ...call, model: call.model.replace(":cloud", "") });
}

export const reached = (page: Page, status: string) => page.locator(`[data-status="${status}"]`).waitFor();

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

export const tab = (page: Page, name: string) => page.getByRole("link", { name, exact: true });

export async function photograph(page: Page, name: string, fullPage = false): Promise<void> {
  mkdirSync("test-output", { recursive: true });
  await page.evaluate("document.fonts.ready");
  await page.screenshot({ path: `test-output/cockpit-${name}.png`, fullPage });
}

/** What axe finds serious or critical. */
export async function barriers(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`),
    );
}
