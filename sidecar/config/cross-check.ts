import { LIMITS } from "../../base/limits.js";
import { HUMAN } from "../protocol/setup.js";
import type { Config, Table } from "./schema.js";

export interface Mistake {
  path: readonly PropertyKey[];
  message: string;
}

/** The chair first, then the others, each once. */
export function rosterOf(table: Pick<Table, "chair" | "seats">): string[] {
  return [...new Set(table.chair ? [table.chair, ...table.seats] : table.seats)];
}

/** The mistakes that no single key shows: names that point nowhere, and tables that cannot sit. */
export function crossCheck(config: Config): Mistake[] {
  const mistakes: Mistake[] = [];
  const mustName = (kind: "seats" | "tables", name: string | undefined, ...path: PropertyKey[]): void => {
    if (name === undefined || Object.hasOwn(config[kind], name)) return;
    const known = Object.keys(config[kind]).join(", ") || "none yet";
    mistakes.push({ path, message: `"${name}" is not under ${kind}. Add it there, or use one of: ${known}.` });
  };

  mustName("tables", config.default_table, "default_table");
  mustName("seats", config.mentor, "mentor");
  mustName("tables", config.telegram?.table, "telegram", "table");
  if (Object.hasOwn(config.seats, HUMAN.key))
    mistakes.push({ path: ["seats", HUMAN.key], message: "is reserved. Rename it." });
  for (const [key, table] of Object.entries(config.tables)) {
    mustName("seats", table.chair, "tables", key, "chair");
    mustName("seats", table.bridge, "tables", key, "bridge");
    for (const [index, seat] of table.seats.entries()) mustName("seats", seat, "tables", key, "seats", index);
    for (const seat of Object.keys(table.roles)) mustName("seats", seat, "tables", key, "roles", seat);
    for (const [setting, message] of tableMistakes(table)) mistakes.push({ path: ["tables", key, setting], message });
  }
  return mistakes;
}

function* tableMistakes(table: Table): Generator<[keyof Table, string]> {
  const size = rosterOf(table).length;
  if (size < 2 || size > LIMITS.seats) {
    yield ["seats", `a table has 2 to ${LIMITS.seats} seats, the chair included, and this one has ${size}.`];
  } else if (table.quorum > size) {
    yield ["quorum", `is more than the table's ${size} seats. Lower it.`];
  }
  if (new Set(table.seats).size < table.seats.length) {
    yield ["seats", "names a seat twice. To seat one model twice, give it two keys under seats."];
  }
  if (table.writer !== undefined && !rosterOf(table).includes(table.writer)) {
    yield [
      "writer",
      `"${table.writer}" does not sit at this table. Add it to seats, or use one of: ${rosterOf(table).join(", ")}.`,
    ];
  } else if (table.memory && table.writer !== undefined && table.writer === table.chair) {
    yield ["writer", "a chair with memory cannot write the answer, which the other seats read. Name another seat."];
  }
  if (table.memory && !table.chair) yield ["memory", "only a chair has memory. Name a chair, or set this to false."];
}
