import { once } from "node:events";
import { createInterface } from "node:readline";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { shippedPath } from "../../../base/paths.js";
import { cockpitLink } from "../../../sidecar/doors/http/cockpit/link.js";
import { serve } from "../../../sidecar/doors/http/serve.js";
import { tableHome } from "../../stand-ins/table.js";

async function start() {
  const table = await tableHome();
  const sidecar = await serve({ home: table.home, port: 0 });
  onTestFinished(async () => {
    vi.useRealTimers();
    await sidecar.stop();
    await table.close();
  });
  return sidecar;
}

const setCookie = async (link) => (await fetch(link, { redirect: "manual" })).headers.get("Set-Cookie");
const statusWith = async (url, cookie, headers = {}) =>
  (await fetch(url, { headers: { Cookie: cookie.split(";")[0], ...headers } })).status;

test("a link gives a strict cookie once, and only that cookie, from the page itself, opens the API", async () => {
  const sidecar = await start();
  const link = await cockpitLink(sidecar);
  const cookie = (await setCookie(link))!;
  expect(cookie).toMatch(/HttpOnly; SameSite=Strict/);
  expect(cookie + link).not.toContain(sidecar.token);
  expect(await setCookie(link)).toBeNull();

  const api = `${sidecar.url}/api/rounds`;
  expect(await statusWith(api, cookie)).toBe(200);
  expect(await statusWith(api, cookie.replace("=1.", "=1.9"))).toBe(401);
  expect(await statusWith(api, cookie, { "Sec-Fetch-Site": "same-site" })).toBe(401);
  for (const path of ["/", "/cockpit/files/main.js", "/cockpit/rounds/x/frames", "/cockpit/rounds/x/export"])
    expect(await statusWith(sidecar.url + path, "")).toBe(401);
  const headers = { Authorization: `Bearer ${sidecar.token}`, "X-Roundtable-Agent": "mcp" };
  expect((await fetch(`${sidecar.url}/cockpit/links`, { method: "POST", headers })).status).toBe(403);
});

test("a link lapses after ten minutes, and a cookie after thirty days", async () => {
  const sidecar = await start();
  const [link, cookie] = [await cockpitLink(sidecar), await setCookie(await cockpitLink(sidecar))];
  vi.setSystemTime(Date.now() + 11 * 60_000);
  expect(await setCookie(link)).toBeNull();
  expect(await statusWith(sidecar.url, cookie)).toBe(200);
  vi.setSystemTime(Date.now() + 30 * 24 * 3_600_000);
  expect(await statusWith(sidecar.url, cookie)).toBe(401);
});

test("roundtable cockpit starts a sidecar, or uses the one that runs, and prints a link that signs in", async () => {
  const { home, close } = await tableHome();
  onTestFinished(close);
  const cockpit = () =>
    execa(process.execPath, [shippedPath("bin", "roundtable.js"), "cockpit", "--port", "0"], {
      env: { ROUNDTABLE_HOME: home },
      reject: false,
    });
  const first = cockpit();
  onTestFinished(() => void first.kill());
  const [link] = await once(createInterface(first.stdout), "line");
  const { origin } = new URL(link);
  expect(await statusWith(`${origin}/cockpit/files/main.js`, await setCookie(link))).toBe(200);
  expect(await statusWith(origin, await setCookie((await cockpit()).stdout))).toBe(200);
  first.kill("SIGINT");
  expect((await first).exitCode).toBe(0);
});
