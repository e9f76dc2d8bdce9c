import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { decodeText } from "../../../base/decode.js";
import type { Say } from "../../../base/progress.js";
import { Refusal } from "../../../base/refusal.js";
import { replaceFile } from "../../../base/replace-file.js";
import { freePort, isFree, probe } from "./network.js";
import { ensureOpenWebuiProgram } from "./open-webui-program.js";
import { type ServerProcess, startServer } from "./server-process.js";

const USUAL_PORT = 3000;

const accountSchema = z.object({
  version: z.literal(1),
  /** The port that it last ran on. */
  port: z.int(),
  email: z.string(),
  password: z.string(),
  secret: z.string(),
});

type WebuiAccount = z.output<typeof accountSchema>;

/** Open WebUI would take up any provider's key that it found, so it gets only these of the user's variables. */
const INHERITED = /^(PATH|HOME|LANG|LC_\w+|TZ|TMPDIR|TE?MP|USERPROFILE|SYSTEMROOT|SSL_CERT_\w+|(HTTPS?|NO)_PROXY)$/i;

export const accountPath = (home: string): string => join(home, "webui", "account.json");

/** The private Open WebUI's administrator, if this home has had one. */
export function readAccount(home: string): WebuiAccount | undefined {
  const path = accountPath(home);
  if (!existsSync(path)) return undefined;
  try {
    return accountSchema.parse(JSON.parse(decodeText(readFileSync(path))));
  } catch {
    const mend = `Restore it, or move ${dirname(path)} away to begin with an empty Open WebUI.`;
    throw new Refusal("invalid", `${path} is damaged, or is from a newer Round Table. ${mend}`);
  }
}

function saveAccount(home: string, port: number): WebuiAccount {
  const path = accountPath(home);
  const random = (bytes: number): string => randomBytes(bytes).toString("hex");
  const fresh = { version: 1 as const, email: "operator@example.com", password: random(12), secret: random(32) };
  const account = { ...(readAccount(home) ?? fresh), port };
  replaceFile(path, `${JSON.stringify(account, null, 2)}\n`);
  return account;
}

export interface PrivateWebui extends ServerProcess {
  url: string;
  login: { email: string; password: string };
}

interface WebuiPlan {
  home: string;
  /** Left out, it is the last one used, so that a bookmark lasts. */
  port?: number;
}

async function choosePort(home: string, wanted: number | undefined): Promise<number> {
  if (wanted === undefined) return freePort(readAccount(home)?.port ?? USUAL_PORT);
  if (wanted === 0) return freePort();
  if (await isFree(wanted)) return wanted;
  throw new Refusal("conflict", `Open WebUI cannot have port ${wanted}. Choose another with --webui-port.`);
}

/** Runs an Open WebUI on loopback whose data is in the home and whose only models are the tables. */
export async function startPrivateWebui({ home, ...plan }: WebuiPlan, say: Say): Promise<PrivateWebui> {
  const program = await ensureOpenWebuiProgram(say);
  const port = await choosePort(home, plan.port);
  const { email, password, secret } = saveAccount(home, port);
  const url = `http://127.0.0.1:${port}`;
  const folder = dirname(accountPath(home));
  say("Starting Open WebUI, which can take a minute or two…");
  const server = await startServer({
    name: "Open WebUI",
    program,
    args: ["serve", "--host", "127.0.0.1", "--port", String(port)],
    env: {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
      DATA_DIR: folder,
      WEBUI_SECRET_KEY: secret,
      WEBUI_ADMIN_EMAIL: email,
      WEBUI_ADMIN_PASSWORD: password,
      CORS_ALLOW_ORIGIN: `${url};http://localhost:${port}`,
      OFFLINE_MODE: "true",
      ANONYMIZED_TELEMETRY: "false",
      ENABLE_OPENAI_API: "false",
      ENABLE_OLLAMA_API: "false",
      // Without an address it probes local ports for an Ollama, even though that API is off.
      OLLAMA_BASE_URL: url,
      RAG_EMBEDDING_MODEL: "",
      BYPASS_EMBEDDING_AND_RETRIEVAL: "true",
      DEFAULT_INTERFACE_SETTINGS: JSON.stringify({ showChangelog: false }),
    },
    log: join(folder, "open-webui.log"),
    isReady: () => probe(`${url}/ready`),
    readySeconds: 300,
  });
  return { ...server, url, login: { email, password } };
}
