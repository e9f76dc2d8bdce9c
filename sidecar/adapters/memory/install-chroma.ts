import { join } from "node:path";
import { execa } from "execa";
import { sayToStderr } from "../../../base/progress.js";
import { Refusal } from "../../../base/refusal.js";
import { CHROMA_VERSION, type ChromaProgram } from "../../../tokenspace/chroma-server.js";
import { findConda, findProgram, installFromConda, installOnce, runInstaller } from "../programs/programs.js";

const WHEEL = ["--no-deps", "--only-binary", ":all:", `chromadb==${CHROMA_VERSION}`];
const FIT = "import sqlite3, sys; assert sys.version_info >= (3, 9); print(sys.executable)";

/**
 * The server in Chroma's npm package needs a newer C library than Debian 12 has. The one in its Python wheel does not,
 * and runs without the wheel's dependencies.
 */
export async function installChroma(): Promise<ChromaProgram> {
  const python = (await fitPython(findProgram("python3", "python"))) ?? (await condaPython());
  const packages = await installOnce(`chroma-${CHROMA_VERSION}`, sayToStderr, async (folder) => {
    sayToStderr(`Installing Chroma ${CHROMA_VERSION} into ${folder}…`);
    const hasPip = await run(python, ["-m", "pip", "--version"]);
    const uv = hasPip ? undefined : findProgram("uv");
    if (uv) return runInstaller("Chroma", uv, ["pip", "install", "--python", python, "--target", folder, ...WHEEL]);
    const installer = hasPip ? python : await condaPython();
    return runInstaller("Chroma", installer, ["-m", "pip", "install", "--no-compile", "--target", folder, ...WHEEL]);
  });
  return { python, packages };
}

async function run(program: string, args: string[]): Promise<string | undefined> {
  const { failed, stdout } = await execa(program, args, { reject: false, stdin: "ignore", timeout: 60_000 });
  return failed ? undefined : stdout;
}

/** The interpreter itself, since a version manager's shim may choose another one in Chroma's folder. */
const fitPython = async (program: string | undefined): Promise<string | undefined> =>
  program && run(program, ["-I", "-S", "-c", FIT]);

async function condaPython(): Promise<string> {
  const conda = findConda();
  if (!conda) {
    throw new Refusal(
      "unavailable",
      "Memory needs Python 3.9 or later, with pip, to run Chroma. Install it from python.org or with your package " +
        "manager, or name a running Chroma under memory.chroma in the config.",
    );
  }
  const programs = await installFromConda(conda, "chroma-python", ["python=3.12", "pip"], sayToStderr);
  return process.platform === "win32" ? join(programs, "..", "..", "python.exe") : join(programs, "python3");
}
