import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { findSidecar, lockHome } from "../../../sidecar/doors/http/address.js";
import { serve } from "../../../sidecar/doors/http/serve.js";
import { serveOnLoopback } from "../../stand-ins/loopback.js";
import { tableHome } from "../../stand-ins/table.js";

async function scratchHome() {
  const { home, close } = await tableHome();
  onTestFinished(close);
  return home;
}

async function serving(home: string) {
  const sidecar = await serve({ home, port: 0 });
  onTestFinished(() => sidecar.stop());
  return sidecar;
}

it("keeps a copy of a live home to itself", async () => {
  const home = await scratchHome();
  const copy = `${home}-copy`;
  onTestFinished(() => rmSync(copy, { recursive: true }));
  const original = await serving(home);
  cpSync(home, copy, { recursive: true });
  expect(await findSidecar(copy)).toBeUndefined();
  const second = await serving(copy);
  expect([(await findSidecar(home))?.url, (await findSidecar(copy))?.url]).toEqual([original.url, second.url]);
});

it("finds a sidecar that is too busy to answer, and refuses a second one", async () => {
  const home = await scratchHome();
  const silent = await serveOnLoopback(() => {});
  onTestFinished(silent.close);
  const lock = await lockHome(home);
  lock.publish({ url: silent.url, instance: "busy", token: "token" });
  const waitedOut = vi.spyOn(AbortSignal, "timeout").mockReturnValue(AbortSignal.abort());
  expect(await findSidecar(home)).toMatchObject({ instance: "busy" });
  waitedOut.mockRestore();
  await expect(serve({ home, port: 0 })).rejects.toThrow(`already running at ${silent.url}`);
  await lock.release();
  await serving(home);
});

it("lets one of two sidecars start at the same moment", async () => {
  const home = await scratchHome();
  const starts = await Promise.allSettled([serving(home), serving(home)]);
  expect(starts.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

it("finds the first release's sidecar, which holds no lock", async () => {
  const [home, other] = [await scratchHome(), await scratchHome()];
  const { url } = await serving(other);
  const { locks, ...address } = JSON.parse(readFileSync(join(other, "sidecar.json"), "utf8"));
  writeFileSync(join(home, "sidecar.json"), JSON.stringify(address));
  expect(await findSidecar(home)).toMatchObject({ url });
  await expect(serve({ home, port: 0 })).rejects.toThrow("already running");
});
