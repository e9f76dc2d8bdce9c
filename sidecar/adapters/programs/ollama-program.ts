import { join } from "node:path";
import { cachePath } from "../../../base/paths.js";
import type { Say } from "../../../base/progress.js";
import { Refusal } from "../../../base/refusal.js";
import { listModels } from "./ollama-models.js";
import { condaPrograms, findConda, findProgram, installFromConda, isInstalled, runInstaller } from "./programs.js";
import { type ServerProcess, startServer } from "./server-process.js";

const VERSION = "0.24";
const FOLDER = `ollama-${VERSION}`;

/** The Ollama program that is already here: the user's own, which may drive a GPU, or else the cache's. */
export function findOllama(): string | undefined {
  return findProgram("ollama") ?? (isInstalled(FOLDER) ? join(condaPrograms(FOLDER), "ollama") : undefined);
}

/** Finds Ollama, or installs it with a package manager that needs no administrator's password. */
export async function ensureOllamaProgram(say: Say): Promise<string> {
  const conda = findConda();
  const brew = findProgram("brew");
  if (!findOllama() && conda) {
    await installFromConda(conda, FOLDER, [`ollama=${VERSION}.*=cpu*`], say);
  } else if (!findOllama() && brew) {
    say("Installing Ollama with Homebrew…");
    await runInstaller("Ollama", brew, ["install", "--formula", "ollama"]);
  }
  const program = findOllama();
  if (program) return program;
  throw new Refusal(
    "unavailable",
    "One step is left for you: install Ollama, which runs the local models, from https://ollama.com/download. " +
      "Then run this command again.",
  );
}

/** Runs `ollama serve` at `url`, kept to the cache and to this machine, until it is stopped or this process ends. */
export function serveOllama(program: string, url: string): Promise<ServerProcess> {
  const { host, port } = new URL(url);
  // Ollama writes a key under the home folder.
  const home = join(cachePath(), "ollama");
  const env = {
    ...process.env,
    HOME: home,
    USERPROFILE: home,
    OLLAMA_HOST: host,
    OLLAMA_MODELS: join(home, "models"),
    OLLAMA_NO_CLOUD: "1",
  };
  const log = join(home, `port-${port}.log`);
  return startServer({
    name: "Ollama",
    program,
    args: ["serve"],
    env,
    log,
    isReady: () => listModels(url),
    readySeconds: 90,
  });
}
