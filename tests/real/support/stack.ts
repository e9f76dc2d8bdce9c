import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { shippedPath } from "../../../base/paths.js";
import { readAccount } from "../../../sidecar/adapters/programs/private-webui.js";
import { findSidecar } from "../../../sidecar/doors/http/address.js";
import { serveOnLoopback } from "../../stand-ins/loopback.js";

export const ROUNDTABLE = shippedPath("bin", "roundtable.js");

const PACKAGE_SOURCES = "huggingface.co,.hf.co,.anaconda.org,pypi.org,.pythonhosted.org,.npmjs.org";

/**
 * A new user's environment: an empty home, no Ollama running and Ollama's library out of reach, whatever this machine
 * has. One server that refuses everything stands where their Ollama would, and is the proxy to the library.
 */
export async function newcomer() {
  const wall = await serveOnLoopback((_request, response) => response.writeHead(404).end());
  const folder = mkdtempSync(join(tmpdir(), "roundtable-newcomer-"));
  const home = join(folder, "home");
  const direct = `127.0.0.1,localhost,${PACKAGE_SOURCES}`;
  const proxy = { HTTPS_PROXY: wall.url, https_proxy: wall.url, NO_PROXY: direct, no_proxy: direct };
  return {
    folder,
    home,
    env: { ROUNDTABLE_HOME: home, OLLAMA_HOST: wall.url, WEBUI_URL: "", ...proxy },
    async close() {
      await wall.close();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/**
 * Runs `roundtable up` on free ports. `config` is the text of roundtable.yaml, which a home that is given may hold
 * already. `stop` presses Ctrl-C and gives the command's result.
 */
export async function startStack(options: { config?: string; home?: string; env?: Record<string, string> } = {}) {
  const user = await newcomer();
  const home = options.home ?? user.home;
  const env = { ...user.env, ROUNDTABLE_HOME: home, ...options.env };
  mkdirSync(home, { recursive: true, mode: 0o700 });
  if (options.config) writeFileSync(join(home, "roundtable.yaml"), options.config);

  const command = execa(process.execPath, [ROUNDTABLE, "up", "--port", "0", "--webui-port", "0"], {
    env,
    reject: false,
  });
  const stop = async () => {
    command.kill("SIGINT");
    const result = await command;
    await user.close();
    return result;
  };
  const printed = await new Promise<string>((resolve) => {
    command.stdout.once("data", (bytes) => resolve(String(bytes)));
    command.then(() => resolve(""));
  });
  const chatUrl = /ready at (\S+)/.exec(printed)?.[1];
  if (!chatUrl) throw new Error(`roundtable up did not get ready:\n${printed}\n${(await stop()).stderr}`);
  const { email, password } = readAccount(home)!;
  const { url, token } = (await findSidecar(home))!;
  const webui = { url: new URL(chatUrl).origin, login: { email, password } };
  return { home, env, pid: command.pid!, chatUrl, webui, sidecar: { url, token }, stop };
}
