import { typed } from "../../../base/invocation.js";
import { ensureHome } from "../../../base/paths.js";
import { Refusal } from "../../../base/refusal.js";
import { readAccount } from "../../adapters/programs/private-webui.js";
import { readJoined } from "../../config/keys.js";
import { loadConfig } from "../../config/load.js";
import { DEFAULT_PORT, findSidecar } from "../http/address.js";
import { readToken } from "../http/token.js";
import type { WebuiAccess } from "../open-webui/admin.js";
import { installPipe } from "../open-webui/install.js";
import { accessOf } from "../open-webui/join.js";
import { askUnseen } from "./ask-unseen.js";
import { askOperator, isAttended } from "./terminal.js";

interface Options {
  url?: string;
  email?: string;
  sidecarUrl?: string;
}

export async function runInstall(options: Options): Promise<void> {
  const home = ensureHome();
  const config = loadConfig(home);
  if (Object.keys(config.tables).length === 0) {
    throw new Refusal("invalid", 'No table is set up yet. Run "roundtable start" or "roundtable init" first.');
  }
  const running = await findSidecar(home);
  const access = await accessFor(options, home);
  const joined = readJoined(home);
  const remembered = joined?.url === access.url ? joined.sidecar_url : undefined;
  const sidecar = {
    url: webAddress(options.sidecarUrl ?? remembered ?? running?.url ?? `http://127.0.0.1:${DEFAULT_PORT}`),
    token: running?.token ?? readToken(home),
  };
  const { updated, models } = await installPipe({ ...access, sidecar, config });
  console.log(`Round Table is ${updated ? "updated" : "installed"}. Open ${access.url}/?model=${models[0]}`);
  if (!running)
    console.error(`Open WebUI will look for the sidecar at ${sidecar.url}. Start it with "${typed("serve")}".`);
}

export function webAddress(given: string): string {
  const address = given.trim().replace(/\/+$/, "");
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) return address;
  throw new Refusal("invalid", `"${given}" is not a web address. Write it like http://localhost:3000.`);
}

/** With no address given, it is the Open WebUI that this home has joined, or the one that "roundtable up" keeps in it. */
async function accessFor(options: Options, home: string): Promise<WebuiAccess> {
  const given = options.url ?? process.env.WEBUI_URL;
  if (given) return { url: webAddress(given), login: await loginFor(options.email) };
  const joined = readJoined(home);
  if (joined) return accessOf(joined);
  const own = readAccount(home);
  if (own) return { url: `http://127.0.0.1:${own.port}`, login: { email: own.email, password: own.password } };
  throw new Refusal("invalid", "Say where Open WebUI is, as in --url http://localhost:3000 --email you@example.com.");
}

/** An administrator's sign-in, from the environment or the terminal. */
export async function loginFor(named?: string): Promise<WebuiAccess["login"]> {
  const { WEBUI_API_KEY: key, WEBUI_ADMIN_EMAIL, WEBUI_ADMIN_PASSWORD } = process.env;
  if (key && !named) return { key };
  const email =
    named || WEBUI_ADMIN_EMAIL || (isAttended() && (await askOperator("Your email there, as an administrator: ")));
  if (!email) throw new Refusal("invalid", "Name an administrator of Open WebUI with --email, or set WEBUI_API_KEY.");
  const [password] = WEBUI_ADMIN_PASSWORD ? [WEBUI_ADMIN_PASSWORD] : await askUnseen([`Password for ${email}: `]);
  if (!password)
    throw new Refusal("invalid", "The password is needed. Type it in a terminal, or set WEBUI_ADMIN_PASSWORD.");
  return { email, password };
}
