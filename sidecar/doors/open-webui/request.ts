import { z } from "zod";
import type { Message } from "../../chat/message.js";
import { readFooter } from "../../chat/reply.js";
import { type Caller, guest } from "../../clerk/callers.js";
import { foundSchema } from "../../clerk/request.js";
import type { Config } from "../../config/schema.js";
import { MENTOR_MODEL } from "./models.js";
import { searchOf } from "./sources.js";

const id = z.string().max(300);

/** One message, as pipe/round_table.py posts it. */
export const pipeRequestSchema = z.object({
  version: z.literal(1, 'is not this sidecar\'s. Run "roundtable webui install" to update the function'),
  model: id,
  user: z.object({ id: id.min(1), email: z.string(), role: z.string() }),
  chat: id,
  message: id.min(1),
  reply: id.min(1),
  parent: id.nullish(),
  previous_reply: z.string().nullish(),
  text: z.string(),
  files: z.array(z.object({ name: z.string(), text: z.string().nullable(), data: z.string().nullish() })),
  /** Whether the chat's web-search switch is on. A pipe that cannot search leaves it out. */
  web_search: z.boolean().optional(),
  found: foundSchema.optional(),
  /** The Continue button was pressed, so the reply will be appended to the one before. */
  continued: z.boolean(),
  skip_confirmation: z.boolean(),
});

export type PipeRequest = z.infer<typeof pipeRequestSchema>;

export function messageOfTurn(turn: PipeRequest): Message {
  const mentor = turn.model === MENTOR_MODEL;
  return {
    // A caller of Open WebUI's API has no chat.
    chat: turn.chat || (readFooter(turn.previous_reply ?? "")?.round ?? turn.message),
    id: turn.message,
    reply: turn.reply,
    parent: turn.parent ?? null,
    previousReply: turn.previous_reply ?? undefined,
    text: turn.text,
    files: turn.files,
    table: mentor ? undefined : turn.model,
    mentor,
    search: searchOf(turn),
    confirmed: turn.skip_confirmation,
  };
}

export function callerOfUser({ id, email, role }: PipeRequest["user"], { operators, private_in_chat }: Config): Caller {
  const isOperator = operators
    ? operators.some((each) => each.toLowerCase() === email.toLowerCase())
    : role === "admin";
  const caller: Caller = isOperator
    ? { id: `webui:${id}`, role: "operator", audience: "operator" }
    : guest(`webui:${id}`);
  return private_in_chat ? caller : { ...caller, audience: "public" };
}
