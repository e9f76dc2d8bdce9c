import { LIMITS } from "../../base/limits.js";
import { Refusal } from "../../base/refusal.js";
import { withCatalogue } from "../config/catalogue.js";
import { rosterOf } from "../config/cross-check.js";
import type { Config, Table } from "../config/schema.js";
import type { Budget, Depth, Participant, ProcedureName } from "../protocol/setup.js";
import { within } from "./clock.js";
import type { Ports } from "./ports/ports.js";
import type { Inspection } from "./ports/seat.js";

const INSPECTION_MS = 10_000;
/** None of these holds an address or a path. */
const TUNING = ["preset", "agent", "options", "think", "max_tokens", "reasoning_tokens", "timeout_seconds"];

export function defaultTableOf(config: Config): string | undefined {
  return config.default_table ?? Object.keys(config.tables)[0];
}

export function tableNameOf(config: Config, key: string): string {
  return config.tables[key]?.name ?? (key === defaultTableOf(config) ? "Round Table" : key);
}

/** `problem` says why the last edit of the config is not in use, which may be why a table is missing. */
export function tableOf(config: Config, key = defaultTableOf(config), problem?: string): Table & { key: string } {
  const known = Object.keys(config.tables);
  const table = key !== undefined && known.includes(key) ? config.tables[key] : undefined;
  if (key !== undefined && table) return { ...table, key };
  if (known.length === 0)
    throw new Refusal(
      "invalid",
      `No table is set up yet. ${problem ?? 'Run "roundtable start" or "roundtable init".'}`,
    );
  throw new Refusal(
    "not_found",
    `There is no table "${key}". Use one of: ${known.join(", ")}.${problem ? ` ${problem}` : ""}`,
  );
}

/** A budget that counts the seats' words was set for the stages of `classic`. */
export function depthAt(table: Table, budget?: Budget): Depth {
  const { tokens, turns, passes } = { ...table.budget, ...budget };
  return table.depth ?? ((tokens ?? turns ?? passes) === undefined ? "full" : "classic");
}

/** Who sits for this procedure, the chair first, and which of them chairs. */
export function rosterFor(
  config: Config,
  table: Table,
  procedure: ProcedureName,
  chosen?: string[],
): { keys: string[]; chair?: string } {
  if (procedure === "mentor") {
    if (chosen && chosen.length > 1) throw new Refusal("invalid", "A mentor is one seat. Name just one.");
    return { keys: chosen ?? (config.mentor ? [config.mentor] : table.seats.slice(0, 1)) };
  }
  const { chair } = table;
  if (procedure === "preparation") {
    if (!chair)
      throw new Refusal("invalid", "The chair writes the summons, and this table has none. Name one in its config.");
    return { keys: rosterOf({ chair, seats: table.bridge ? [table.bridge] : [] }), chair };
  }
  const keys = rosterOf({ chair: procedure === "parley" && chosen ? undefined : chair, seats: chosen ?? table.seats });
  if (keys.length < 2 || keys.length > LIMITS.seats) {
    const rule =
      procedure === "parley"
        ? `A parley has 2 to ${LIMITS.seats} seats`
        : `A table has 2 to ${LIMITS.seats} seats${chair ? ", the chair included" : ""}`;
    throw new Refusal("invalid", `${rule}, and this one would have ${keys.length}.`);
  }
  return { keys, chair: procedure === "parley" ? undefined : chair };
}

/** Describes a seat for the record, and says what is known of its readiness without contacting anyone outside. */
export async function seatFor(
  ports: Ports,
  table: Pick<Table, "roles">,
  key: string,
): Promise<{ seat: Participant; notices: string[] }> {
  const settings = Object.hasOwn(ports.config.seats, key) ? ports.config.seats[key] : undefined;
  const seat = settings && (await ports.seat(key));
  if (!settings || !seat) {
    throw new Refusal(
      "not_found",
      `There is no seat "${key}". Use one of: ${Object.keys(ports.config.seats).join(", ")}.`,
    );
  }
  const named = { key, destination: seat.traits.destination };
  const asleep = ports.presence.of(named).presence === "SLEEPING";
  const late = (): Inspection => ({ problem: "It did not answer a check in time. Is it running?" });
  const found = asleep ? {} : await within(ports.clock, INSPECTION_MS, (signal) => seat.inspect(signal), late);
  ports.presence.sawInspection(named, found);
  const failure = ports.presence.lastFailure(named);

  const traits = { ...seat.traits, ...found.traits };
  const name = settings.name ?? key;
  const role = table.roles[key] ?? settings.role;
  return {
    seat: {
      ...named,
      name,
      kind: settings.kind,
      model: "model" in settings ? settings.model : undefined,
      local: traits.local,
      context_tokens: traits.contextTokens,
      conversation: traits.conversation,
      constrained: traits.constrained,
      vision: traits.vision || undefined,
      role: role === undefined ? undefined : ports.texts.role(role),
      tuning: Object.fromEntries(Object.entries(settings).filter(([setting]) => TUNING.includes(setting))),
      price: withCatalogue(settings).price,
      caution: traits.caution,
      monitor: settings.monitor,
    },
    notices: found.problem
      ? [`${name} is not ready. ${found.problem}`]
      : failure
        ? [`${name} may not be ready. ${failure}`]
        : [],
  };
}
