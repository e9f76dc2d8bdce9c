import { z } from "zod";
import type { Services } from "../../../app/services.js";
import { statsOf } from "../../../app/stats.js";
import { STATS_ROUNDS } from "../../../present/stats.js";
import { type Route, route } from "../route.js";

export const statsRoutes = ({ clerk }: Services): Route[] => [
  route({
    method: "get",
    path: "/api/stats",
    summary: "Each seat's record over the caller's latest rounds",
    query: z.object({ limit: z.coerce.number().int().min(1).default(STATS_ROUNDS) }),
    gives: z.looseObject({ rounds: z.number(), seats: z.array(z.looseObject({ seat: z.string(), name: z.string() })) }),
    handle: async ({ query, caller }) => statsOf(await clerk.list(caller, query), (id) => clerk.view(id, caller)),
  }),
];
