import { z } from "zod";
import { LIMITS } from "../../base/limits.js";
import { RULINGS } from "./events.js";
import { budgetSchema } from "./setup.js";

const words = (most: number, limit: string): z.ZodString =>
  z.string().trim().min(1, "is empty").max(most, `is over the limit of ${limit}`);
const note = words(LIMITS.agendaBytes, "1 MB");
const item = z.string().trim().max(20).describe('An item\'s number, such as "1" or "P1"');
const chairOnly = z.boolean().optional().describe("Keeps it from every seat but the chair");

const command = <T extends string, S extends z.ZodRawShape>(type: T, shape: S) =>
  z.strictObject({ type: z.literal(type), ...shape });

/** What the operator can tell a round, through any door. */
export const commandSchema = z.discriminatedUnion("type", [
  command("go", {
    no_pause: z.boolean().optional().describe("Leaves open items deferred, and waits for no relay"),
    wait: z.boolean().optional().describe("Waits until every sleeping seat has woken"),
  }),
  command("pause", {}),
  command("stop", {}),
  command("close", {}),
  command("rule", {
    item: item.describe('An item\'s number, such as "1" or "P1", or "all"'),
    ruling: z.enum(RULINGS),
    note: note.optional(),
    wording: note.optional().describe("Accepts an amendment in these words; on a motion they replace the whole"),
    chair_only: chairOnly,
  }),
  command("pass", {}),
  command("minutes", {}),
  command("check", {
    seat: z.string().optional().describe("A relay seat, or the seated operator, who is to check the answer as well"),
  }),
  command("retry", {
    seat: z.string().optional().describe("Lets this seat alone catch up on the turns that it missed"),
  }),
  command("go_without", {
    seat: z.string().describe("Stops waiting for this seat, and calls it no more until a retry"),
  }),
  command("release", {
    what: z
      .string()
      .trim()
      .max(100)
      .optional()
      .describe('A private item, a turn\'s id, or a kind of turn such as "opening"'),
    text: note.optional().describe("The edited text to release in its place"),
  }),
  command("remark", { text: note, chair_only: chairOnly }),
  command("speak", {
    text: words(LIMITS.replyBytes, "2 MB").describe("The operator's own turn, or an answer that they relay"),
    seat: z.string().optional(),
  }),
  command("correct", { item, text: note }),
  command("take_seat", {}),
  command("leave_seat", {}),
  command("budget", { budget: budgetSchema.describe("Added to what each seat has spent so far") }),
]);

export type Command = z.infer<typeof commandSchema>;
export type CommandOf<T extends Command["type"]> = Extract<Command, { type: T }>;
