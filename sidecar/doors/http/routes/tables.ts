import { z } from "zod";
import type { Services } from "../../../app/services.js";
import { defaultTableOf, tableNameOf } from "../../../clerk/seating.js";
import type { Table } from "../../../config/schema.js";
import { type Route, route } from "../route.js";

export interface Tables {
  default_table?: string;
  tables: (Table & { key: string; name: string; handoff_targets: string[] })[];
  seats: { key: string; name: string; kind: string }[];
}

const named = z.array(z.looseObject({ key: z.string(), name: z.string() }));

export const tableRoutes = (services: Services): Route[] => [
  route({
    method: "get",
    path: "/api/tables",
    summary: "The configured tables and seats",
    gives: z.object({ default_table: z.string().optional(), tables: named, seats: named }),
    handle: () => tablesOf(services),
  }),
];

const tablesOf = ({ config, clerk }: Services): Tables => ({
  default_table: defaultTableOf(config),
  tables: Object.entries(config.tables).map(([key, table]) => ({
    ...table,
    key,
    name: tableNameOf(config, key),
    handoff_targets: clerk.handoffTargets(key),
  })),
  seats: Object.entries(config.seats).map(([key, { name = key, kind }]) => ({ key, name, kind })),
});
