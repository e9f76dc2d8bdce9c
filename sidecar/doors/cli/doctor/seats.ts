import { typed } from "../../../../base/invocation.js";
import { Refusal } from "../../../../base/refusal.js";
import { isPrivateOllama } from "../../../adapters/programs/fetch-models.js";
import { hasModel } from "../../../adapters/programs/ollama-models.js";
import { openSeat, seatEnvironment } from "../../../app/seats.js";
import type { Inspection, Traits } from "../../../clerk/ports/seat.js";
import { rosterOf } from "../../../config/cross-check.js";
import type { Config } from "../../../config/schema.js";
import type { SeatSettings } from "../../../config/seats.js";
import { type Finding, ok, problem, warning } from "./finding.js";

const INSPECTION_MS = 15_000;

function seatSettingsOf(config: Config, key: string): SeatSettings {
  const settings = Object.hasOwn(config.seats, key) ? config.seats[key] : undefined;
  if (settings) return settings;
  throw new Refusal("not_found", `There is no seat "${key}". Choose from: ${Object.keys(config.seats).join(", ")}.`);
}

/** What a preflight would learn of a seat. It contacts nobody outside. */
async function inspectSeat(home: string, config: Config, key: string): Promise<Traits & Inspection> {
  const seat = await openSeat(key, seatSettingsOf(config, key), { home, config });
  try {
    const found = await seat.inspect(AbortSignal.timeout(INSPECTION_MS));
    return { ...seat.traits, ...found.traits, ...found };
  } finally {
    await seat.close?.();
  }
}

/** The private Ollama has no `ollama pull` for the user to run, so a model that it lacks has a mend of its own. */
export async function missingPrivateModel(config: Config, url: string, model: string): Promise<string | undefined> {
  if (!isPrivateOllama(config, url) || (await hasModel(url, model))) return undefined;
  return `The private Ollama has no model "${model}" yet. To fetch it, run: ${typed("start")}`;
}

export async function checkSeat(home: string, config: Config, key: string): Promise<Finding[]> {
  const part = `seat ${key}`;
  const settings = seatSettingsOf(config, key);
  const facts = await inspectSeat(home, config, key);
  const tables = Object.entries(config.tables);
  const findings: Finding[] = [];
  const isUsed = config.mentor === key || tables.some(([, table]) => [...rosterOf(table), table.bridge].includes(key));
  const fault = isUsed ? problem : warning;

  if (facts.problem) {
    const missing = settings.kind === "ollama" && (await missingPrivateModel(config, settings.url, settings.model));
    findings.push(fault(part, missing || facts.problem));
  } else if (facts.awake && settings.kind !== "ollama") {
    findings.push(ok(part, `a server listens at ${facts.destination}; its model was not checked`));
  } else if (facts.awake) {
    findings.push(ok(part, `answers at ${facts.destination}`));
  } else if (settings.kind === "ollama" && facts.local) {
    findings.push(problem(part, `Ollama at ${facts.destination} did not answer in time. Restart it, or wait for it.`));
  } else {
    const deeper = settings.kind === "browser" ? `. To check its page, run: ${typed(`doctor ${key}`)}` : "";
    findings.push(ok(part, `set up for ${facts.destination}, which was not contacted${deeper}`));
  }

  for (const [name, table] of tables) {
    if (facts.local || !table.memory || table.chair !== key) continue;
    const mend = "Choose a local chair, set memory to false, or list a host of your own under trusted_hosts.";
    findings.push(
      problem(`table ${name}`, `its chair has memory, but sends its text to ${facts.destination}. ${mend}`),
    );
  }
  return findings;
}

/** For a seat that the user asked about by name: any fault is a problem, and a browser seat's page is opened. */
export async function checkNamedSeat(home: string, config: Config, key: string): Promise<Finding[]> {
  const settings = seatSettingsOf(config, key);
  const findings = await checkSeat(home, config, key);
  const faults = findings.filter(({ state }) => state !== "ok").map(({ part, text }) => problem(part, text));
  if (faults.length > 0) return faults;
  if (settings.kind !== "browser") return findings;

  const { checkSite } = await import("../../../adapters/seats/browser/check-site.js");
  const { problems, lines } = await checkSite(settings, seatEnvironment(key, { home, config }));
  const seen =
    lines.length > 0 ? [ok(`seat ${key}`, ["its page was opened, and nothing was sent", ...lines].join("\n"))] : [];
  return [...seen, ...problems.map((text) => problem(`seat ${key}`, text))];
}
