import { z } from "zod";
import { typed } from "../../../base/invocation.js";
import { isRefusal } from "../../../base/refusal.js";
import { type Joined, readJoined, storeJoined, webuiBaseOf } from "../../config/keys.js";
import type { Config } from "../../config/schema.js";
import { type Admin, isApiKey, signIn, type WebuiAccess } from "./admin.js";
import { installPipe, reachesSidecar } from "./install.js";

/** What Docker and Podman call the machine that a container runs on. */
const HOST_NAMES = ["host.docker.internal", "host.containers.internal"];
const API_KEY = "/api/v1/auths/api_key";

export const accessOf = ({ url, key }: Joined): WebuiAccess => ({ url, login: { key } });

/**
 * Signs in to the user's Open WebUI, and stores what keeps Round Table signed in: the account's API key where those
 * are switched on, or else the session's token. The password is never stored.
 */
export async function signInForGood(home: string, access: WebuiAccess): Promise<{ joined: Joined; notice?: string }> {
  const url = webuiBaseOf(access.url);
  const admin = await signIn({ ...access, url });
  const key = isApiKey(admin.token) ? admin.token : await apiKeyOf(admin, url);
  const earlier = readJoined(home);
  const joined = { ...(earlier?.url === url && earlier), url, key: key ?? admin.token };
  storeJoined(home, joined);
  if (key || !admin.expires) return { joined };
  const day = admin.expires.toLocaleDateString("en-GB", { dateStyle: "long" });
  const mend = "To make it last, switch on API Keys in Open WebUI's Admin Panel, and sign in here again.";
  return { joined, notice: `Open WebUI ends this sign-in on ${day}. ${mend}` };
}

/** None where keys are switched off, or are limited to routes that do not serve. */
async function apiKeyOf(admin: Admin, url: string): Promise<string | undefined> {
  const answer = z.object({ api_key: z.string() });
  try {
    // Making a key replaces the account's earlier one, so that is looked for first.
    const { api_key: key } = (await admin.find(API_KEY, answer)) ?? (await admin.call(API_KEY, answer, {}));
    return (await signIn({ url, login: { key } })).token;
  } catch (error) {
    if (isRefusal(error) && error.code === "invalid") return undefined;
    throw error;
  }
}

/**
 * Installs the pipe with an address at which Open WebUI really reaches the running sidecar, and remembers it. If there
 * is none, it says what to change. `given` is the only address tried, where the user named one.
 */
export async function connectPipe(
  home: string,
  joined: Joined,
  { url, token, given }: { url: string; token: string; given?: string },
  config: Config,
): Promise<string | undefined> {
  const { port } = new URL(url);
  const usual = [joined.sidecar_url ?? url, url, ...HOST_NAMES.map((name) => `http://${name}:${port}`)];
  const addresses = given ? [given] : [...new Set(usual)];
  const install = (address = url) => installPipe({ ...accessOf(joined), sidecar: { url: address, token }, config });
  // With no table the picker shows nothing either way, so there is nothing to tell the addresses apart by.
  if (Object.keys(config.tables).length === 0) return void (await install(addresses[0]));
  for (const address of addresses) {
    await install(address);
    if (!(await reachesSidecar(accessOf(joined)))) continue;
    storeJoined(home, { ...joined, sidecar_url: address === url ? undefined : address });
    return undefined;
  }
  await install(addresses[0]);
  return [
    `Open WebUI cannot reach Round Table at ${addresses.join(" or ")}, so the table will not answer there yet.`,
    "If Open WebUI runs in a container on this machine:",
    '  1. Start it with --add-host=host.docker.internal:host-gateway (in Compose: extra_hosts: ["host.docker.internal:host-gateway"]).',
    `  2. Stop Round Table, and run: ${typed("join --host 0.0.0.0")}`,
    `If it runs on another machine, run: ${typed(`join --host 0.0.0.0 --sidecar-url http://THIS-MACHINE:${port}`)}`,
    `Either way your network can then reach port ${port}, which the token guards, and a firewall must let Open WebUI in.`,
  ].join("\n");
}
