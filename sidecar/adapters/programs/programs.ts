import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import which from "which";
import { cachePath } from "../../../base/paths.js";
import type { Say } from "../../../base/progress.js";
import { Refusal } from "../../../base/refusal.js";
import { withCacheLock } from "./cache-lock.js";

const INSTALL_MINUTES = 30;
const WINDOWS = process.platform === "win32";

/** The path of the first of these programs that is on the PATH. */
export function findProgram(...names: string[]): string | undefined {
  return names.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
}

export const findConda = (): string | undefined => findProgram("micromamba", "mamba", "conda");

const programFolder = (name: string): string => join(cachePath(), "programs", name);

/** Environments hold their own path and cannot be moved into place, so a marker says that one is whole. */
const markerOf = (name: string): string => join(programFolder(name), ".installed");

export const isInstalled = (name: string): boolean => existsSync(markerOf(name));

/** Fills a folder of the cache once, however many processes ask, and starts afresh after an interrupted try. */
export async function installOnce(name: string, say: Say, install: (folder: string) => Promise<void>): Promise<string> {
  const folder = programFolder(name);
  if (isInstalled(name)) return folder;
  await withCacheLock(name, say, async () => {
    if (isInstalled(name)) return;
    await rm(folder, { recursive: true, force: true });
    await install(folder);
    await writeFile(markerOf(name), "");
  });
  return folder;
}

/** Runs a package manager quietly, and shows the end of its output only if it fails. */
export async function runInstaller(what: string, program: string, args: string[]): Promise<void> {
  const timeout = INSTALL_MINUTES * 60_000;
  const result = await execa(program, args, { all: true, reject: false, stdin: "ignore", timeout });
  if (!result.failed) return;
  const said = result.all?.trim().split("\n").slice(-8).join("\n") || result.shortMessage;
  const mend = "Check the network and the free disk space, then try again.";
  throw new Refusal("unavailable", `${what} did not install. ${mend}\n${program} said:\n${said}`);
}

/** Installs conda-forge packages into the cache, and gives the folder that holds their programs. */
export async function installFromConda(conda: string, name: string, packages: string[], say: Say): Promise<string> {
  await installOnce(name, say, async (folder) => {
    say(`Installing ${name} from conda-forge into ${folder}…`);
    const options = ["--yes", "--quiet", "--prefix", folder, "--override-channels", "--channel", "conda-forge"];
    await runInstaller(name, conda, ["create", ...options, ...packages]);
  });
  return condaPrograms(name);
}

export const condaPrograms = (name: string): string => join(programFolder(name), WINDOWS ? "Library" : "", "bin");
