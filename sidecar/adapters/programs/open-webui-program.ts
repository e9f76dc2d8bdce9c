import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Say } from "../../../base/progress.js";
import { Refusal } from "../../../base/refusal.js";
import { findConda, findProgram, installFromConda, installOnce, runInstaller } from "./programs.js";

export const OPEN_WEBUI_VERSION = "0.12.4";
const UV_VERSION = "0.13";

/** Local embeddings, speech, OCR and spreadsheets. A table needs none, and they are nine tenths of the download. */
const LEFT_OUT = [
  "accelerate",
  "einops",
  "faster-whisper",
  "kubernetes",
  "onnxruntime",
  "opencv-python-headless",
  "pandas",
  "pyarrow",
  "rapidocr",
  "sentence-transformers",
  "sentencepiece",
  "transformers",
];

/** Installs Open WebUI from PyPI into the cache, once, and gives the path of its program. */
export async function ensureOpenWebuiProgram(say: Say): Promise<string> {
  const folder = await installOnce(`open-webui-${OPEN_WEBUI_VERSION}`, say, async (venv) => {
    const uv = await ensureUv(say);
    say(`Installing Open WebUI ${OPEN_WEBUI_VERSION} (750 MB) from PyPI into ${venv}…`);
    await runInstaller("Python for Open WebUI", uv, ["venv", "--no-project", "--python", ">=3.11,<3.13", venv]);
    await writeFile(join(venv, "left-out.txt"), LEFT_OUT.join("\n"));
    const options = ["--no-cache", "--directory", venv, "--python", venv, "--excludes", "left-out.txt"];
    await runInstaller("Open WebUI", uv, ["pip", "install", ...options, `open-webui==${OPEN_WEBUI_VERSION}`]);
  });
  return join(folder, process.platform === "win32" ? "Scripts" : "bin", "open-webui");
}

/** uv can leave packages out and fetch a Python that fits. One on the PATH may be too old for that, so it comes last. */
async function ensureUv(say: Say): Promise<string> {
  const python = findProgram("python3", "python");
  const conda = findConda();
  const own = findProgram("uv");
  if (python) {
    try {
      const folder = await installOnce(`uv-${UV_VERSION}`, say, (target) => {
        const options = ["--only-binary", ":all:", "--target", target];
        return runInstaller("uv", python, ["-m", "pip", "install", ...options, `uv==${UV_VERSION}.*`]);
      });
      return join(folder, "bin", "uv");
    } catch (error) {
      if (!conda && !own) throw error;
    }
  }
  if (conda) return join(await installFromConda(conda, "uv", ["uv"], say), "uv");
  if (own) return own;
  throw new Refusal(
    "unavailable",
    "One step is left for you: install Python, which Open WebUI runs on, from https://www.python.org/downloads/. " +
      "Then run this command again.",
  );
}
