import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Message, type Part, Role, SendMessageRequest, type Task, TaskState } from "@a2a-js/sdk";
import type { Client } from "@a2a-js/sdk/client";
import { messageOf } from "../../../../base/refusal.js";
import type { CallContext, Seat, SeatEnvironment, SeatRequest } from "../../../clerk/ports/seat.js";
import { httpUrl } from "../../../config/common.js";
import type { SettingsOf } from "../../../config/seats.js";
import { connect } from "../agent/a2a-client.js";
import { agentTraits, PARTING_MS } from "../agent/traits.js";
import { problemOf, SeatError } from "../failure.js";
import { Endpoint } from "../http/endpoint.js";
import { withRetries } from "../http/retry.js";
import { bearer, readKey } from "../key.js";
import type { Reply } from "../reply.js";
import { secretsOf } from "../secrets.js";
import { imagesOf, promptOf, settle } from "../settle.js";

type Settings = SettingsOf<"a2a">;

/** A seat for an agent that speaks A2A: 1.0, 0.3, or the 0.2 of Agent Zero. Only the address's host is ever shown. */
export function createSeat(settings: Settings, environment: SeatEnvironment): Seat {
  const given = httpUrl.safeParse(settings.url ?? environment.env[settings.url_env ?? ""]?.trim()).data;
  const prepare = () => {
    if (given) return { address: new URL(given), headers: bearer(readKey(settings.key_env, environment.env)) };
    throw new SeatError(
      "misconfigured",
      `The environment variable ${settings.url_env} holds no address. Put the agent's in it and start Round Table again.`,
    );
  };
  const host = given ? new URL(given).host : `the address in ${settings.url_env}`;
  const name = `The agent at ${host}`;
  const endpoint = new Endpoint({ name, keyVariable: settings.key_env ?? settings.url_env }, environment);
  return {
    traits: agentTraits(host, settings),
    inspect: async () => problemOf(prepare),
    call: settle(secretsOf(settings, environment.env), async (request, reply, context) => {
      const { address, headers } = prepare();
      const client = await withRetries(() => connect(endpoint, address, { headers, signal: context.signal }), context);
      const result = await exchange(client, request, context).catch((error: unknown) => {
        if (error instanceof SeatError) throw error;
        throw new SeatError("provider_error", `${name} reported an error.`, { said: messageOf(error) });
      });
      if ("messageId" in result) reply.answer(textOf(result.parts, reply));
      else readTask(result, reply, name);
    }),
  };
}

const UNDER_WAY = [TaskState.TASK_STATE_SUBMITTED, TaskState.TASK_STATE_WORKING];
const FIRST_POLL_MS = 20;
const LONGEST_POLL_MS = 1000;

/** Each message has a context of its own. It is sent once only, since an agent may act on it. */
async function exchange(client: Client, request: SeatRequest, context: CallContext): Promise<Message | Task> {
  const { signal } = context;
  const pictures = imagesOf(request).map(({ media_type, data }) => ({ raw: data, mediaType: media_type }));
  const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text: promptOf(request) }, ...pictures] };
  const first = await client.sendMessage(SendMessageRequest.fromJSON({ message }), { signal });
  if ("messageId" in first) return first;
  const named = { tenant: "", id: first.id, metadata: undefined };
  let task = first;
  try {
    for (let waitMs = FIRST_POLL_MS; UNDER_WAY.some((state) => state === task.status?.state); waitMs *= 1.5) {
      await sleep(Math.min(waitMs, LONGEST_POLL_MS), undefined, { signal });
      task = await withRetries(() => client.getTask(named, { signal }), context);
    }
    return task;
  } catch (error) {
    // The failure at hand is the one to report, whether or not the agent can cancel.
    await client.cancelTask(named, { signal: AbortSignal.timeout(PARTING_MS) }).catch(() => {});
    throw error;
  }
}

function readTask({ status, artifacts, history }: Task, reply: Reply, name: string): void {
  const said = textOf(status?.message?.parts, reply);
  const answer = () =>
    textOf(
      artifacts?.flatMap(({ parts }) => [...parts, BREAK]),
      reply,
    ) ||
    said ||
    textOf(history?.findLast(({ role }) => role === Role.ROLE_AGENT)?.parts, reply);
  switch (status?.state) {
    case TaskState.TASK_STATE_COMPLETED:
      reply.answer(answer());
      break;
    case TaskState.TASK_STATE_INPUT_REQUIRED:
      reply.notes.add("the agent asked for more input, and its question stands as its answer");
      reply.answer(said || answer());
      break;
    case TaskState.TASK_STATE_AUTH_REQUIRED:
      throw new SeatError("not_signed_in", `${name} wants a sign-in before it goes on.`, { said });
    case TaskState.TASK_STATE_REJECTED:
      throw new SeatError("refused", `${name} declined the task.`, { said });
    case TaskState.TASK_STATE_CANCELED:
      throw new SeatError("cut_off", `${name} cancelled the task.`, { said });
    default:
      throw new SeatError("provider_error", `${name} failed at the task. Its own log may say why.`, { said });
  }
}

const BREAK: Pick<Part, "content"> = { content: { $case: "text", value: "\n\n" } };

/** Text parts join with nothing between them, as an agent may append its answer a few words at a time. */
function textOf(parts: Pick<Part, "content">[] | undefined, reply: Reply): string {
  const texts = (parts ?? []).map(({ content }) => {
    if (content?.$case === "text") return content.value;
    if (content?.$case === "data") return `\n\n${JSON.stringify(content.value)}\n\n`;
    reply.notes.add("the agent also sent a file, which was not opened");
    return "";
  });
  return texts.join("").trim();
}
