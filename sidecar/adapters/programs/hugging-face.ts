import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, open, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import pRetry from "p-retry";
import { EnvHttpProxyAgent, fetch, request } from "undici";
import { ollamaAt } from "../../../base/ollama.js";
import { cachePath } from "../../../base/paths.js";
import { downloadMeter, type Say } from "../../../base/progress.js";
import { isRefusal, messageOf, Refusal } from "../../../base/refusal.js";
import { withCacheLock } from "./cache-lock.js";
import { under } from "./network.js";
import { hasModel } from "./ollama-models.js";
import type { ModelImport } from "./starter-models.js";

const WEIGHTS = "model.safetensors";
const DOWNLOAD_RETRIES = 3;

/** Gives the Ollama at `url` a model from Hugging Face under `name`, unless it has one by that name. */
export async function importModel(url: string, name: string, source: ModelImport, say: Say): Promise<void> {
  if (await hasModel(url, name)) return;
  await withCacheLock(name, say, async () => {
    if (await hasModel(url, name)) return;
    say(`Downloading ${source.repository} from Hugging Face…`);
    const folder = join(cachePath(), "downloads", name);
    const digests = await downloadFiles(source, folder, say);
    say(`Preparing ${name} for Ollama…`);
    try {
      for (const [file, digest] of Object.entries(digests)) await upload(url, digest, join(folder, file));
      // Streamed, since Node's fetch gives up after five silent minutes.
      const creation = { model: name, files: digests, quantize: source.quantize, stream: true } as const;
      for await (const _progress of await ollamaAt(url).create(creation));
    } catch (error) {
      const mend = "Check the free disk space and try again.";
      throw new Refusal("unavailable", `Ollama could not take the model (${messageOf(error)}). ${mend}`);
    }
    await rm(folder, { recursive: true });
  });
}

/** Gives each file's digest by its path. */
async function downloadFiles(source: ModelImport, folder: string, say: Say): Promise<Record<string, string>> {
  const hub = process.env.HF_ENDPOINT || "https://huggingface.co";
  const digests: Record<string, string> = {};
  for (const file of [...source.files, WEIGHTS]) {
    const path = join(folder, file);
    await mkdir(dirname(path), { recursive: true });
    // Only the weights are worth resuming, and only they have a digest that would show a bad join.
    if (file !== WEIGHTS) await rm(path, { force: true });
    await download(
      under(hub, `/${source.repository}/resolve/main/${file}`),
      path,
      downloadMeter(source.repository, say),
    );
    const hash = createHash("sha256");
    for await (const chunk of createReadStream(path)) hash.update(chunk);
    digests[file] = `sha256:${hash.digest("hex")}`;
  }
  if (digests[WEIGHTS] === `sha256:${source.weights_sha256}`) return digests;
  await rm(folder, { recursive: true });
  throw new Refusal("unavailable", `The download of ${source.repository} is damaged and was deleted. Try again.`);
}

type Meter = ReturnType<typeof downloadMeter>;

async function download(url: string, path: string, meter: Meter): Promise<void> {
  const dispatcher = new EnvHttpProxyAgent();
  try {
    await pRetry(() => downloadRest(url, path, meter, dispatcher), {
      retries: DOWNLOAD_RETRIES,
      minTimeout: 500,
      shouldRetry: ({ error }) => !isRefusal(error),
    });
  } catch (error) {
    if (isRefusal(error)) throw error;
    const cause = messageOf((error as Error).cause ?? error);
    const mend = "Check the network and the free disk space, then try again: it goes on where it stopped.";
    throw new Refusal("unavailable", `${url} could not be downloaded (${cause}). ${mend}`);
  } finally {
    await dispatcher.destroy();
  }
}

/** Fetches whatever the file at `path` still lacks. A silence of five minutes, undici's limit, fails the try. */
async function downloadRest(url: string, path: string, meter: Meter, dispatcher: EnvHttpProxyAgent): Promise<void> {
  const held = existsSync(path) ? (await stat(path)).size : 0;
  const response = await fetch(url, { dispatcher, headers: held ? { range: `bytes=${held}-` } : {} });
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    if (response.status === 416) return;
    if (response.status === 429 || response.status >= 500) throw new Error(`status ${response.status}`);
    const mend = "If a firewall blocks Hugging Face, set HF_ENDPOINT to a mirror of it.";
    throw new Refusal("unavailable", `${url} was refused with status ${response.status}. ${mend}`);
  }
  let bytes = response.status === 206 ? held : 0;
  const total = bytes + Number(response.headers.get("content-length"));
  const file = await open(path, bytes ? "a" : "w");
  try {
    for await (const chunk of response.body) {
      await file.appendFile(chunk);
      bytes += chunk.length;
      meter(bytes, total);
    }
  } finally {
    await file.close();
  }
}

/** Ollama's client has no call for this. */
async function upload(url: string, digest: string, path: string): Promise<void> {
  const response = await request(under(url, `/api/blobs/${digest}`), { method: "POST", body: createReadStream(path) });
  const said = await response.body.text();
  if (response.statusCode >= 300) throw new Error(said);
}
