import { z } from "zod";
import { requestSchema } from "../../clerk/request.js";
import { defaultTableOf, tableNameOf } from "../../clerk/seating.js";
import { rosterOf } from "../../config/cross-check.js";
import { loadConfig } from "../../config/load.js";
import type { RoundView } from "../../present/view.js";
import { RULINGS } from "../../protocol/events.js";
import { accountOf, accountSchema } from "./account.js";
import type { AgentDoor } from "./door.js";

/** What a tool has to work with during one call. */
export interface Call {
  door: AgentDoor;
  /** Waits for the round to rest, and reports progress to the client meanwhile. */
  follow(id: string, seconds: number, after?: number): Promise<RoundView>;
}

export interface Tool<Input = unknown> {
  description: string;
  input: z.ZodType<Input>;
  output: z.ZodType;
  /** "calls" can send text to seats, and so spend money. */
  effect: "reads" | "records" | "calls";
  run(input: Input, call: Call): Promise<Record<string, unknown>>;
}

const tool = <Input>(definition: Tool<Input>): Tool => definition;

const id = z.string().min(1).max(100).describe("The round's id");
const question = z.string().describe("It must stand alone: the seats see nothing else of your work");
const files = z
  .array(z.strictObject({ name: z.string(), text: z.string() }))
  .optional()
  .describe("Text that every seat reads");
/** Most clients give up on a call after 60 seconds. */
const wait_seconds = z.number().min(0).max(3600).default(45).describe("How long to wait. The round goes on afterwards");

const ORDERS = { go: "go", minutes: "minutes", another_pass: "pass", retry: "retry" } as const;

/** No tool takes a roster or a budget: leave to confirm is leave for the table as the operator set it. */
export const TOOLS: Record<string, Tool> = {
  list_tables: tool({
    description: "The tables that can be convened, and whether you may confirm their preflights yourself.",
    input: z.strictObject({}),
    output: z.object({ default_table: z.string().optional(), tables: z.array(z.looseObject({ key: z.string() })) }),
    effect: "reads",
    async run(_input, { door }) {
      const config = loadConfig(door.home);
      const tables = Object.entries(config.tables).map(([key, table]) => ({
        key,
        name: tableNameOf(config, key),
        description: table.description,
        seats: rosterOf(table),
        may_confirm: door.mayConfirm(key),
      }));
      return { default_table: defaultTableOf(config), tables };
    },
  }),
  convene: tool({
    description:
      "Put a question to several models, which answer alone and then review each other. Gives the preflight: who " +
      "would get which prompt. Nothing is sent until it is confirmed.",
    input: z.strictObject({
      question,
      table: z.string().optional().describe("Left out, the default table"),
      motion: z.boolean().optional().describe("The question is a proposal, to be supported or opposed"),
      options: requestSchema.shape.options,
      files,
      follows: requestSchema.shape.follows,
    }),
    output: accountSchema,
    effect: "records",
    run: async ({ question: agenda, ...rest }, { door }) =>
      accountOf(await door.use((clerk) => clerk.convene({ agenda, ...rest })), door),
  }),
  confirm: tool({
    description:
      "Have the seats called: confirm a preflight, resume a round, or end a pause. Waits for the result. It works " +
      "only at tables that the operator has allowed for you.",
    input: z.strictObject({
      id,
      version: z.int().describe("As you were last shown it, so that a repeated call never pays twice"),
      order: z
        .enum(["go", "minutes", "another_pass", "retry"])
        .default("go")
        .describe("After rulings, minutes or another_pass. retry takes a failed chair's turn again"),
      no_pause: z.boolean().optional().describe("With go: leaves open items deferred, and runs to the end"),
      wait_seconds,
    }),
    output: accountSchema,
    effect: "calls",
    async run({ id, version, order, no_pause, wait_seconds }, { door, follow }) {
      const type = ORDERS[order];
      await door.command(id, type === "go" ? { type, no_pause } : { type }, version);
      return accountOf(await follow(id, wait_seconds), door);
    },
  }),
  consult_mentor: tool({
    description:
      "Ask the operator's chosen mentor, one model, for advice. If you may not confirm for the default table, this " +
      "gives a preflight for the operator to confirm.",
    input: z.strictObject({ question, files, wait_seconds }),
    output: accountSchema,
    effect: "calls",
    async run({ question: agenda, files, wait_seconds }, { door, follow }) {
      const view = await door.use((clerk) => clerk.convene({ procedure: "mentor", agenda, files }));
      if (!door.mayConfirm(view.table)) return accountOf(view, door);
      await door.command(view.id, { type: "go", no_pause: true }, view.version);
      return accountOf(await follow(view.id, wait_seconds), door);
    },
  }),
  follow: tool({
    description: "Wait until a round comes to rest, and say how it stands.",
    input: z.strictObject({
      id,
      version: z
        .int()
        .optional()
        .describe("Also waits while the round stays at this version, as until the operator confirms"),
      wait_seconds,
    }),
    output: accountSchema,
    effect: "reads",
    run: async ({ id, version, wait_seconds }, { door, follow }) =>
      accountOf(await follow(id, wait_seconds, version), door),
  }),
  rule: tool({
    description:
      "Rule on an open item of a round that you convened: an amendment, a request for clarification or a point of order.",
    input: z.strictObject({
      id,
      item: z.coerce.string().describe('Its number, or "all"'),
      ruling: z.enum(RULINGS),
      note: z.string().optional().describe("The answer, or a reason"),
    }),
    output: accountSchema,
    effect: "calls",
    run: async ({ id, ...ruling }, { door }) => accountOf(await door.command(id, { type: "rule", ...ruling }), door),
  }),
  stop: tool({
    description: "Cancel the calls of a round that you convened. It keeps its finished turns, and can go on later.",
    input: z.strictObject({ id }),
    output: accountSchema,
    effect: "records",
    run: async ({ id }, { door }) => accountOf(await door.command(id, { type: "stop" }), door),
  }),
  read_round: tool({
    description: "A round's preflight or minutes, with its ledger and to-do list, or what each seat said.",
    input: z.strictObject({
      id,
      part: z.enum(["standing", "turns"]).default("standing"),
      offset: z.int().min(0).default(0).describe("A next_offset, to read on in a long text"),
    }),
    output: accountSchema,
    effect: "reads",
    run: async ({ id, ...page }, { door }) => accountOf(await door.use((clerk) => clerk.view(id)), door, page),
  }),
  list_rounds: tool({
    description: "The newest 50 rounds that were convened through MCP.",
    input: z.strictObject({ search: z.string().optional().describe("Words of the question or the answer") }),
    output: z.object({ total: z.int(), rounds: z.array(z.looseObject({ id: z.string() })) }),
    effect: "reads",
    async run({ search }, { door }) {
      const { total, rounds } = await door.use((clerk) => clerk.list({ q: search }));
      return {
        total,
        rounds: rounds.map(({ id, opened, title, table, status, outcome }) => ({
          id,
          opened,
          title,
          table,
          status,
          outcome,
        })),
      };
    },
  }),
};
