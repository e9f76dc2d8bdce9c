import { setTimeout as sleep } from "node:timers/promises";
import { isRefusal, Refusal } from "../../../base/refusal.js";
import { askedToEnd } from "../../../base/signals.js";
import { under } from "../../adapters/programs/network.js";
import { accountPath, type PrivateWebui, startPrivateWebui } from "../../adapters/programs/private-webui.js";
import type { Stoppable } from "../../adapters/programs/server-process.js";
import { httpUrl } from "../../config/common.js";
import { readJoined } from "../../config/keys.js";
import { type Sidecar, serve } from "../http/serve.js";
import type { WebuiAccess } from "../open-webui/admin.js";
import { installPipe, type PipeInstallation } from "../open-webui/install.js";
import { usersWebui } from "../open-webui/users-webui.js";
import { prepareTable, weaknessOf } from "./setup/starter-table.js";
import { isAttended, print, say } from "./terminal.js";

const LAST_WORDS_MS = 500;

interface UpFlags {
  port?: number;
  host?: string;
  sidecarUrl?: string;
  webuiPort?: number;
}

/** Until it is ready, Ctrl-C just ends this process: each program that it starts ends with it. */
export async function up(home: string, flags: UpFlags): Promise<void> {
  const wantsPrivate = flags.webuiPort !== undefined && !process.env.WEBUI_URL;
  const users = wantsPrivate ? undefined : usersWebui(home);
  const joined = readJoined(home);
  const remembered = joined?.url === users?.url ? joined : undefined;
  const { port, host, sidecarUrl = remembered?.sidecar_url, webuiPort } = flags;
  if (sidecarUrl !== undefined && !httpUrl.safeParse(sidecarUrl).success) {
    throw new Refusal("invalid", '--sidecar-url must be an address like "http://host.docker.internal:8787".');
  }
  const running: Stoppable[] = [];
  const keep = <Part extends Stoppable>(part: Part): Part => {
    running.unshift(part);
    return part;
  };
  let sidecar: Sidecar | undefined;
  try {
    const { config } = keep(await prepareTable(home, say));
    const allowedHosts = sidecarUrl ? [new URL(sidecarUrl).hostname] : [];
    let webui: WebuiAccess | undefined = users;
    sidecar = await serve({ home, port, host, allowedHosts, webui: () => webui?.url });
    const { url, token } = sidecar;
    webui ??= keep(await startPrivateWebui({ home, port: webuiPort }, say));
    const headline = await connect({ ...webui, sidecar: { url: sidecarUrl ?? url, token }, config });

    const signalled = askedToEnd();
    const own = isPrivateWebui(webui) ? webui : undefined;
    const lines = [weaknessOf(config), headline, own && signIn(home, own), `The sidecar is at ${url}`];
    print(`\n${lines.filter(Boolean).join("\n")}\nPress Ctrl-C to stop.`);
    const crashed = own ? [own.ended.then(() => own.log)] : [];
    const log = await Promise.race([signalled, ...crashed]);
    if (log) throw new Refusal("unavailable", `Open WebUI stopped by itself. See ${log}, then run this command again.`);
    say("Stopping…");
  } finally {
    // The sidecar goes first, so that a reply that is being written can still say how to go on.
    await sidecar?.stop().then(() => sleep(LAST_WORDS_MS));
    for (const part of running) await part.stop();
  }
}

const isPrivateWebui = (webui: WebuiAccess): webui is PrivateWebui => "ended" in webui;

/** The password is shown to a person, and kept out of logs. */
function signIn(home: string, { login }: PrivateWebui): string {
  return isAttended()
    ? `Sign in as ${login.email}, password ${login.password}`
    : `The sign-in is in ${accountPath(home)}`;
}

/** A pipe from an earlier start may still work, so a refusal does not take the stack down. */
async function connect(installation: PipeInstallation): Promise<string> {
  try {
    const [model] = (await installPipe(installation)).models;
    return `Round Table is ready at ${under(installation.url, model ? `/?model=${model}` : "/")}`;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return `The pipe was not installed or updated. ${error.message}`;
  }
}
