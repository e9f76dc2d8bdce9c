// The package as others get it, outside the checkout. The git URL installs what is committed.
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { shippedPath } from "../../base/paths.js";
import { findSidecar } from "../../sidecar/doors/http/address.js";
import { cockpitLink } from "../../sidecar/doors/http/cockpit/link.js";
import { fromConda } from "./support/conda.js";
import { MODELS, startOllama } from "./support/ollama.js";
import { newcomer } from "./support/stack.js";

const OLDEST = "20";
const CURRENT = "26";

let ollama;
let user;

beforeAll(async () => {
  [ollama, user] = await Promise.all([startOllama(), newcomer()]);
});

afterAll(async () => {
  await ollama?.stop();
  await user?.close();
});

/** A user's shell, with this Node first on its PATH and nothing of the npm that runs these tests. */
async function shellWith(version: string, cwd: string) {
  const path = process.env.PATH!.split(delimiter).filter((folder) => !folder.includes("node_modules"));
  const own = Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV$)/.test(name));
  const PATH = [await fromConda("nodejs", version), ...path].join(delimiter);
  return execa({ cwd, extendEnv: false, env: { ...Object.fromEntries(own), ...user.env, PATH }, stdin: "ignore" });
}

async function tarball() {
  const { stdout } = await execa("npm", ["pack", "--silent", "--pack-destination", user.folder], {
    cwd: shippedPath(),
  });
  return join(user.folder, stdout.split("\n").at(-1)!);
}

describe.each([
  { from: "npm pack", source: tarball, installer: OLDEST },
  { from: "a git URL", source: async () => `git+${pathToFileURL(shippedPath())}`, installer: CURRENT },
])("installed from $from", ({ source, installer }) => {
  let project: string;

  beforeAll(async () => {
    project = join(user.folder, `installed-with-${installer}`);
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), "{}");
    const shell = await shellWith(installer, project);
    await shell("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", await source()]);
  });

  test.each([OLDEST, CURRENT])("it holds a real round and serves the cockpit on Node %s", async (version) => {
    const home = join(project, `home-${version}`);
    const shell = (await shellWith(version, project))({ env: { ROUNDTABLE_HOME: home, OLLAMA_HOST: ollama.url } });
    const roundtable = join(project, "node_modules", ".bin", "roundtable");
    expect((await shell("node", ["--version"])).stdout).toMatch(`v${version}.`);

    await shell(roundtable, ["init"]);
    const options = { num_thread: 1, temperature: 0 };
    const seat = { kind: "ollama", model: MODELS.tiny, url: ollama.url, context_tokens: 2048, max_tokens: 40, options };
    const config = { seats: { a: seat, b: seat }, tables: { pair: { seats: ["a", "b"], roles: { b: "challenger" } } } };
    writeFileSync(join(home, "roundtable.yaml"), JSON.stringify(config));
    const asked = await shell(roundtable, ["ask", "What is the capital of France?", "--yes", "--no-pause", "--json"]);
    const round = JSON.parse(asked.stdout);
    expect(round.status).toBe("ended");
    expect(round.minutes).toContain("Paris");
    expect(round.ledger.map(({ disposition }) => disposition)).not.toContain("UNAVAILABLE");
    await shell(roundtable, ["verify", round.record]);

    const server = shell(roundtable, ["serve", "--port", "0"], { reject: false });
    onTestFinished(async () => {
      server.kill();
      await server;
    });
    await expect.poll(() => findSidecar(home), { timeout: 60_000 }).toBeDefined();
    const link = await cockpitLink((await findSidecar(home))!);
    const cookie = (await fetch(link, { redirect: "manual" })).headers.get("set-cookie")!.split(";")[0]!;
    const get = (path: string) => fetch(new URL(path, link), { headers: { cookie } });
    const page = await get("/");
    expect([page.status, page.headers.get("content-type")]).toEqual([200, expect.stringContaining("text/html")]);
    const script = await get(/<script[^>]* src="([^"]+)"/.exec(await page.text())![1]!);
    expect([script.status, script.headers.get("content-type")]).toEqual([200, expect.stringContaining("javascript")]);
  });
});
