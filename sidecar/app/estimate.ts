import { validate } from "../../base/validate.js";
import { OPERATOR } from "../clerk/callers.js";
import { iso } from "../clerk/clock.js";
import { openingEvents } from "../clerk/convene.js";
import type { Ports } from "../clerk/ports/ports.js";
import { requestSchema } from "../clerk/request.js";
import type { Config } from "../config/schema.js";
import { type RoundView, viewOf } from "../present/view.js";
import { replay } from "../protocol/state.js";

const SHORT_QUESTION = "Should a team of three start with one service or with several?";
const NO_NOTES: Ports["memory"] = { assertLocal: async () => undefined, search: async () => [] };

export type Estimate = Partial<NonNullable<RoundView["estimate"]>>;

/** What the preflight of a short question would say at a table of this config. Nothing is recorded or recalled. */
export async function estimateAt(ports: Ports, config: Config, key: string): Promise<Estimate> {
  const request = validate(requestSchema, { agenda: SHORT_QUESTION, table: key });
  const events = await openingEvents({ ...ports, config, memory: NO_NOTES }, "estimate", OPERATOR, request, {});
  const time = iso(ports.clock.now());
  return viewOf(replay(events.map((event, index) => ({ ...event, seq: index + 1, time }))), "operator").estimate ?? {};
}
