import { z } from "zod";
import { verifyRecord } from "../../../../audit/verify.js";
import { Refusal } from "../../../../base/refusal.js";
import type { Services } from "../../../app/services.js";
import { mustHaveArrived } from "../../../clerk/handoff.js";
import { requestSchema } from "../../../clerk/request.js";
import { commandSchema } from "../../../protocol/commands.js";
import { eventStream } from "../event-stream.js";
import { withoutRepeats } from "../repeated-prompts.js";
import { type Route, route } from "../route.js";

const count = z.coerce.number().int().min(0);
const audience = z.enum(["operator", "public"]).optional().describe("public leaves out all private text");
const promptSchema = z.looseObject({ messages: z.array(z.object({ role: z.string(), content: z.string() })) });

export const roundSchema = z.looseObject({
  id: z.string(),
  status: z.string(),
  version: z.int(),
  outcome: z.string().nullable(),
  record: z.string().describe("The record's path"),
  minutes: z.string().describe("Markdown"),
  answer: z.string().nullable().describe("The one answer, as Markdown"),
  writer: z.string().nullable().describe("The seat whose words it is"),
  note: z.string().nullish().describe("What a chair with private notes adds. Only in the operator's view"),
  points: z.array(
    z.looseObject({
      text: z.string(),
      stances: z.array(
        z.object({
          seat: z.string(),
          stance: z.enum(["said", "accepted", "disputed", "unsure"]),
          words: z.string().optional(),
        }),
      ),
    }),
  ),
  errors: z.array(z.looseObject({ seat: z.string(), words: z.string(), right: z.string() })),
  ledger: z.array(z.looseObject({ seat: z.string(), disposition: z.string() })),
  items: z.array(z.looseObject({ id: z.string(), kind: z.string(), text: z.string() })),
  upcoming: z
    .array(
      z.looseObject({
        seat: z.string(),
        turn: z.string(),
        prompt: promptSchema.optional(),
        same_as: z
          .string()
          .optional()
          .describe("With files of over 4 million characters, in place of a prompt that this earlier turn has too"),
      }),
    )
    .describe("What GO would send"),
});

export const holdersSchema = z.object({
  rounds: z.array(roundSchema.pick({ id: true, status: true, outcome: true, record: true })),
  unsearched: z.int().describe("How many rounds could not be looked into, since they are in the vault"),
});

export const readingRoutes = ({ clerk, home }: Services): Route[] => [
  route({
    method: "get",
    path: "/api/rounds",
    summary: "List and search rounds, newest first",
    query: z.object({ q: z.string().max(500).optional(), limit: count.max(1000).optional(), offset: count.optional() }),
    gives: z.object({
      total: z.int(),
      ...holdersSchema.shape,
      unsent: z.int().describe("How many rounds never got past their preflight"),
    }),
    handle: ({ caller, query }) => clerk.list(caller, query),
  }),
  route({
    method: "get",
    path: "/api/rounds/:id",
    summary: "A round as it stands",
    query: z.object({ audience, wait: z.stringbool().optional().describe("Answer once it is no longer running") }),
    gives: roundSchema,
    handle: ({ id, caller, query, context }) =>
      (query.wait ? clerk.atRest(id, caller, context.req.raw.signal) : clerk.view(id, caller)).then(withoutRepeats),
  }),
  route({
    method: "get",
    path: "/api/rounds/:id/events",
    summary: "Follow a round: recorded, status, delta and notice events. Resume with Last-Event-ID or after",
    query: z.object({
      audience,
      after: count.optional(),
      until: z.literal("rest").optional().describe("End once it is no longer running"),
    }),
    gives: "text/event-stream",
    handle({ id, caller, query, context }) {
      const after = count.safeParse(context.req.header("Last-Event-ID")).data ?? query.after;
      return eventStream((signal) => clerk.follow(id, caller, after, signal), query.until === "rest");
    },
  }),
  route({
    method: "get",
    path: "/api/rounds/:id/prompt",
    summary: "Exactly what a seat was sent for a turn, or is about to be",
    query: z.object({ audience, turn: z.string() }),
    gives: promptSchema,
    handle: ({ id, caller, query }) => clerk.prompt(id, query.turn, caller),
  }),
  route({
    method: "get",
    path: "/api/rounds/:id/verification",
    summary: "Check a round's record",
    gives: z.looseObject({ ok: z.boolean(), problems: z.array(z.string()), notices: z.array(z.string()) }),
    handle: async ({ id }) => verifyRecord(await clerk.locate(id), { home }),
  }),
];

export const commandRoutes = ({ clerk, redactor }: Services): Route[] => [
  route({
    method: "post",
    path: "/api/rounds",
    summary: "Convene a round. It waits at its preflight unless go is set",
    body: requestSchema,
    gives: roundSchema,
    async handle({ body, caller }) {
      const view = await clerk.convene(body, caller);
      // A key that is used again by mistake must not answer a new question with an old round.
      const agenda = body.key && redactor.redact(body.agenda).text;
      if (!agenda || (body.from ? view.agenda.endsWith(agenda) : view.agenda === agenda)) return withoutRepeats(view);
      throw new Refusal("conflict", `That key belongs to round ${view.id}, which has another agenda. Use a new key.`);
    },
  }),
  route({
    method: "post",
    path: "/api/rounds/:id/commands",
    summary: "Give a command. The answer comes once it is on the record",
    query: z.object({ seen: count.optional().describe("The version you saw; refused if the round has moved on") }),
    body: commandSchema,
    gives: roundSchema,
    handle: ({ id, body, caller, query }) => clerk.command(id, body, caller, query.seen).then(withoutRepeats),
  }),
  route({
    method: "post",
    path: "/api/rounds/:id/handoffs",
    summary: "Hand the public decree to the table's bridge, a webhook or Telegram",
    body: z.strictObject({ target: z.string() }),
    gives: roundSchema,
    async handle({ id, body, caller }) {
      const view = await clerk.handOff(id, body.target, caller);
      mustHaveArrived(view);
      return view;
    },
  }),
  route({
    method: "post",
    path: "/api/rounds/:id/unlock",
    summary: "Take a round out of the vault into memory, to read or resume it",
    body: z.strictObject({ passphrase: z.string().max(10_000) }),
    gives: roundSchema,
    handle: ({ id, body, caller }) => clerk.unlock(id, body.passphrase, caller).then(withoutRepeats),
  }),
  route({
    method: "delete",
    path: "/api/rounds/:id",
    summary: "Erase a round for good. The answer names the later rounds and the notes that still hold some of it",
    gives: holdersSchema.extend({ removed: z.string(), notes: z.array(z.string()) }),
    handle: ({ id, caller }) => clerk.remove(id, caller),
  }),
  route({
    method: "delete",
    path: "/api/rounds",
    summary: "Erase every round that never got past its preflight",
    query: z.object({ only: z.literal("unsent", 'must be "unsent". To remove one round, name its id in the path') }),
    gives: z.object({ removed: z.array(z.string()) }),
    handle: ({ caller }) => clerk.removeUnsent(caller),
  }),
];
