import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { serveOnLoopback } from "../stand-ins/loopback.js";

/** Closes a stand-in when the test ends. */
export function closing<T extends { close(): Promise<unknown> }>(server: T): T {
  onTestFinished(async () => void (await server.close()));
  return server;
}

/** A machine with nothing on it, for one test: an empty home, cache and PATH, no Ollama, no key and no Hugging Face. */
export async function bareMachine() {
  const folder = mkdtempSync(join(tmpdir(), "setup-"));
  const [home, bin] = [join(folder, "home"), join(folder, "bin")];
  mkdirSync(bin);
  const nothing = closing(await serveOnLoopback((_request, response) => response.writeHead(404).end()));
  const env = {
    ROUNDTABLE_HOME: home,
    ROUNDTABLE_CACHE: join(folder, "cache"),
    PATH: bin,
    OLLAMA_HOST: nothing.url,
    HF_ENDPOINT: nothing.url,
    NO_PROXY: "127.0.0.1",
    no_proxy: "127.0.0.1",
    WEBUI_URL: undefined,
    DEEPSEEK_API_KEY: undefined,
    npm_lifecycle_event: undefined,
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true, force: true });
  });
  const said: string[] = [];
  return {
    folder,
    home,
    said,
    nothing: nothing.url,
    say: (line: string) => void said.push(line),
    configure(config: string | object) {
      mkdirSync(home, { recursive: true, mode: 0o700 });
      writeFileSync(join(home, "roundtable.yaml"), typeof config === "string" ? config : JSON.stringify(config));
    },
    /** Puts a program, written in CommonJS, on the PATH. */
    install: (name: string, source: string) =>
      writeFileSync(join(bin, name), `#!${process.execPath}\n${source}`, { mode: 0o755 }),
  };
}
