import { typed } from "../../../base/invocation.js";
import { ensureHome } from "../../../base/paths.js";
import { isRefusal, messageOf, Refusal } from "../../../base/refusal.js";
import { replaceFile } from "../../../base/replace-file.js";
import { askedToEnd } from "../../../base/signals.js";
import { locateOllama, modelsAtHand } from "../../adapters/programs/local-models.js";
import { shortName } from "../../adapters/programs/ollama-models.js";
import type { Stoppable } from "../../adapters/programs/server-process.js";
import { ensureServices } from "../../adapters/programs/services.js";
import { listModels } from "../../adapters/seats/list-models.js";
import { withStoredKey } from "../../app/seats.js";
import { rosterOf } from "../../config/cross-check.js";
import { type Joined, readJoined, storeJoined, webuiBaseOf } from "../../config/keys.js";
import { configPath, loadConfig, parseConfig, readConfigText } from "../../config/load.js";
import type { Config } from "../../config/schema.js";
import { findSidecar } from "../http/address.js";
import { serve } from "../http/serve.js";
import { pickerId } from "../open-webui/install.js";
import { accessOf, connectPipe, signInForGood } from "../open-webui/join.js";
import { loginFor, webAddress } from "./install-webui.js";
import { JOINED_TABLE, type Offer, proposal, ticked, withTable } from "./setup/propose-table.js";
import { askOperator, isAttended, print, say } from "./terminal.js";

const USUAL_ADDRESS = "http://localhost:3000";

export interface JoinFlags {
  email?: string;
  models?: string;
  port?: number;
  host?: string;
  sidecarUrl?: string;
}

/** From a running Open WebUI to a table of its models in its picker. It runs the sidecar, unless one is running. */
export async function join(home: string, address: string | undefined, flags: JoinFlags): Promise<void> {
  const given = flags.sidecarUrl && webAddress(flags.sidecarUrl);
  const before = loadConfig(ensureHome(home));
  const found = await findSidecar(home);
  if (found && (flags.host || flags.port !== undefined)) {
    throw new Refusal("conflict", `The sidecar is already running at ${found.url}. Stop it, to use --host or --port.`);
  }
  const signedIn = await signIn(home, address, flags.email);
  const joined = { ...signedIn, host: flags.host ?? signedIn.host, port: flags.port || signedIn.port };
  storeJoined(home, joined);
  await seatModels(home, joined, before, flags.models);

  const config = loadConfig(home);
  const allowedHosts = given ? [new URL(given).hostname] : [];
  const running: Stoppable[] = [];
  try {
    const own = found ? undefined : await serve({ home, port: flags.port, allowedHosts });
    if (own) running.push(own);
    if (own) running.push(await ensureServices(config));
    const { url = "", token = "" } = own ?? found ?? {};
    const problem = await connectPipe(home, joined, { url, token, given }, config);
    if (problem) throw new Refusal("unavailable", `The table is saved. ${problem}`);

    const link = `${joined.url}/?model=${pickerId(JOINED_TABLE)}`;
    const signalled = own && askedToEnd();
    const lines = [`Round Table is ready at ${link}`, `To change seats and tables: ${typed("cockpit")}`];
    if (own) lines.push(`It runs until you press Ctrl-C. To start it again: ${typed("up")}`);
    print(`\n${lines.join("\n")}`);
    if (isAttended()) await openInBrowser(link);
    await signalled;
  } finally {
    for (const part of running) await part.stop();
  }
}

async function ask(question: string, instead: string): Promise<string> {
  if (!isAttended()) throw new Refusal("invalid", `There is no terminal to ask in. ${instead}`);
  const answer = await askOperator(question);
  if (answer === undefined) throw new Refusal("invalid", "Stopped. The config was not changed.");
  return answer;
}

async function signIn(home: string, address?: string, email?: string): Promise<Joined> {
  const earlier = readJoined(home);
  const named = address ?? (process.env.WEBUI_URL || earlier?.url);
  const answer = named ?? (await ask(`Open WebUI's address [${USUAL_ADDRESS}]: `, `Run: ${typed("join ADDRESS")}`));
  const url = webuiBaseOf(webAddress(/:\/\//.test(answer) ? answer : answer ? `http://${answer}` : USUAL_ADDRESS));
  let signedIn =
    earlier?.url === url && !email ? await signInForGood(home, accessOf(earlier)).catch(unlessDown) : undefined;
  signedIn ??= await signInForGood(home, { url, login: await loginFor(email) });
  if (signedIn.notice) say(signedIn.notice);
  return signedIn.joined;
}

/** A sign-in that has run out is asked for again. */
function unlessDown(error: unknown): undefined {
  if (isRefusal(error) && error.code !== "unavailable") return undefined;
  throw error;
}

async function offersOf(joined: Joined, config: Config): Promise<{ offers: Offer[]; embedder?: string }> {
  const { url } = joined;
  const { settings, env } = withStoredKey(
    { kind: "open-webui", url, model: "any" },
    { [url]: joined.key },
    process.env,
  );
  const there = await listModels(settings, { env, trustedHosts: config.trusted_hosts });
  const ollama = await locateOllama(config, say);
  const { chat, embedder } = ollama.isPrivate ? { chat: [], embedder: undefined } : await modelsAtHand(ollama.url);
  const local = chat.map((model): Offer => ({ kind: "ollama", model, name: model, url: ollama.url }));
  // Open WebUI is likely to list the same Ollama, and a model is local only when it is called directly.
  const others = there.filter(({ id }) => !chat.includes(shortName(id)));
  const guests = others.map(({ id, name }): Offer => ({ kind: "open-webui", model: id, name, url }));
  return { offers: [...local, ...guests], embedder };
}

async function seatModels(home: string, joined: Joined, config: Config, named?: string): Promise<void> {
  const { offers, embedder } = await offersOf(joined, config);
  if (offers.length < 2) {
    const mend = "Add a connection in Open WebUI's Admin Panel, or pull a model with Ollama, and join again.";
    throw new Refusal("invalid", `A table needs two models, and Open WebUI and Ollama have ${offers.length}. ${mend}`);
  }
  const seated = (config.tables[JOINED_TABLE] ? rosterOf(config.tables[JOINED_TABLE]) : []).flatMap((key) => {
    const seat = config.seats[key];
    return offers.find(({ kind, model }) => seat?.kind === kind && seat.model === model) ?? [];
  });
  const chosen =
    named === undefined ? await pick(offers, seated.length < 2 ? proposal(offers) : seated) : ticked(named, offers);
  const text = withTable(readConfigText(home), chosen, embedder);
  parseConfig(text, "Nothing was changed, because a setting of yours does not fit the new table");
  replaceFile(configPath(home), text);
  const [chair, ...seats] = chosen.map(({ name }) => name);
  const memory = chosen[0]?.kind === "ollama" ? "on this machine" : "with no memory, since it is not on this machine";
  say(`\n${chair} chairs, ${memory}. With it: ${seats.join(", ")}.`);
}

async function pick(offers: Offer[], proposed: Offer[]): Promise<Offer[]> {
  const width = Math.max(...offers.map(({ name }) => name.length));
  const rows = offers.map((offer, index) => {
    const where = offer.kind === "ollama" ? "Ollama, on this machine" : "Open WebUI";
    const tick = proposed.includes(offer) ? "[x]" : "[ ]";
    const chair = offer === proposed[0] ? "  (chair)" : "";
    return `  ${tick} ${String(index + 1).padStart(3)}  ${offer.name.padEnd(width)}  ${where}${chair}`;
  });
  say(`\nYour models:\n${rows.join("\n")}\n`);
  for (;;) {
    const question = "Press Enter to seat the ticked ones, or type the numbers that you want: ";
    const answer = await ask(question, "Name the models with --models A,B.");
    try {
      return answer ? ticked(answer, offers) : proposed;
    } catch (error) {
      say(messageOf(error));
    }
  }
}

/** The link is printed too, so a browser that does not open loses nothing. */
async function openInBrowser(link: string): Promise<void> {
  const { default: open } = await import("open");
  (await open(link).catch(() => undefined))?.on("error", () => undefined);
}
