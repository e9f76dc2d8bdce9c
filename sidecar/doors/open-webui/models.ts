import { defaultTableOf } from "../../clerk/seating.js";
import { rosterOf } from "../../config/cross-check.js";
import type { Config } from "../../config/schema.js";
import { listed } from "../../present/labels.js";

/** No table's key can start with an underscore. */
export const MENTOR_MODEL = "_mentor";

export interface PickerModel {
  /** A table's key, or the mentor's id. */
  id: string;
  name: string;
  description: string;
}

/** What Open WebUI's model picker offers: each table, the default one first, and the mentor. */
export function pickerModels(config: Config): PickerModel[] {
  const defaultKey = defaultTableOf(config);
  const tables = Object.entries(config.tables).map(([id, table]) => {
    const names = listed(rosterOf(table).map((key) => config.seats[key]?.name ?? key));
    return {
      id,
      name: id === defaultKey ? "Round Table" : `Round Table: ${table.name ?? id}`,
      description: table.description ?? `Put one question to ${names}. Nothing is sent until you say go.`,
    };
  });
  if (tables.length === 0) return [];
  const mentor = {
    id: MENTOR_MODEL,
    name: "Round Table: mentor",
    description: "One focused question to one seat. The answer is advice, and no memory goes with it.",
  };
  return [...tables.filter(({ id }) => id === defaultKey), ...tables.filter(({ id }) => id !== defaultKey), mentor];
}
