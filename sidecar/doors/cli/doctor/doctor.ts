import { accessSync, constants, existsSync, statfsSync, statSync } from "node:fs";
import { typed } from "../../../../base/invocation.js";
import { sayToStderr } from "../../../../base/progress.js";
import { isRefusal, Refusal } from "../../../../base/refusal.js";
import { listModels } from "../../../adapters/programs/ollama-models.js";
import { findOllama } from "../../../adapters/programs/ollama-program.js";
import { holdPrivateOllama } from "../../../adapters/programs/private-ollama.js";
import type { Stoppable } from "../../../adapters/programs/server-process.js";
import { configPath, loadConfig } from "../../../config/load.js";
import type { Config } from "../../../config/schema.js";
import { textsIn } from "../../../config/texts.js";
import { examine, type Finding, ok, problem, warning } from "./finding.js";
import { checkHandoffs } from "./handoffs.js";
import { checkMemory } from "./memory.js";
import { checkNamedSeat, checkSeat } from "./seats.js";
import { checkWebui } from "./webui.js";

const LEAST_FREE_MB = 100;

/** Checks each part, or one seat. It sends no prompt and downloads nothing. */
export async function* diagnose(home: string, seat?: string): AsyncGenerator<Finding> {
  let config: Config;
  try {
    config = loadSeatedConfig(home);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    yield problem("config", error.message);
    return;
  }
  if (seat === undefined)
    yield* [
      checkConfig(home, config),
      checkHome(home),
      ...(await examine("roles", async () => checkTexts(home, config))),
    ];

  let held: Stoppable | undefined;
  try {
    const ollama = await examine("private Ollama", async () => {
      const url = config.private_ollama;
      if (!url) return [];
      if (!findOllama() && !(await listModels(url))) {
        return [problem("private Ollama", `it is not installed yet. Run: ${typed("start")}`)];
      }
      held = await holdPrivateOllama(url, sayToStderr);
      return [ok("private Ollama", `runs at ${new URL(url).host} when a command needs it`)];
    });
    if (seat !== undefined) {
      if (config.seats[seat]?.kind === "ollama") yield* ollama;
      yield* await examine(`seat ${seat}`, () => checkNamedSeat(home, config, seat));
      return;
    }
    yield* ollama;
    for (const key of Object.keys(config.seats))
      yield* await examine(`seat ${key}`, () => checkSeat(home, config, key));
    yield* await examine("memory", () => checkMemory(home, config));
    yield* checkHandoffs(config);
    yield* await examine("Open WebUI", () => checkWebui(home, config));
  } finally {
    await held?.stop();
  }
}

function loadSeatedConfig(home: string): Config {
  const config = loadConfig(home);
  if (Object.keys(config.seats).length > 0) return config;
  const cause = existsSync(configPath(home)) ? "has no seats" : "does not exist yet";
  throw new Refusal("not_found", `${configPath(home)} ${cause}. For a starter table, run: ${typed("start")}`);
}

function checkConfig(home: string, config: Config): Finding {
  const tables = Object.keys(config.tables);
  return tables.length > 0
    ? ok("config", `${configPath(home)} (tables: ${tables.join(", ")})`)
    : problem("config", `${configPath(home)} has no table. Add one under tables; docs/configuration.md shows how.`);
}

/** Reads each brief and charter that the config names, as a round would. A missing or broken one throws. */
function checkTexts(home: string, { seats, tables }: Config): Finding[] {
  const texts = textsIn(home);
  for (const { role } of Object.values(seats)) if (role) texts.role(role);
  for (const { roles, charter } of Object.values(tables)) {
    for (const role of Object.values(roles)) texts.role(role);
    if (charter) texts.charter(charter);
  }
  return [];
}

function checkHome(home: string): Finding {
  try {
    accessSync(home, constants.W_OK);
  } catch {
    return problem("home", `${home} cannot be written to. Make it yours, or set ROUNDTABLE_HOME to another folder.`);
  }
  const { bavail, bsize } = statfsSync(home);
  if (bavail * bsize < LEAST_FREE_MB * 1e6) {
    return problem(
      "home",
      `the disk has under ${LEAST_FREE_MB} MB free, and a round stops when it is full. Free some.`,
    );
  }
  const isShared = process.platform !== "win32" && (statSync(home).mode & 0o077) !== 0;
  return isShared ? warning("home", `other users may look into it. Run: chmod 700 "${home}"`) : ok("home", home);
}
