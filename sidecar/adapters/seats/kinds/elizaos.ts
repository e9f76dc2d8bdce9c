import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Seat, SeatEnvironment } from "../../../clerk/ports/seat.js";
import { baseOf } from "../../../config/providers.js";
import type { SettingsOf } from "../../../config/seats.js";
import { agentTraits, PARTING_MS } from "../agent/traits.js";
import { problemOf, SeatError } from "../failure.js";
import { Endpoint, type Outgoing } from "../http/endpoint.js";
import { withRetries } from "../http/retry.js";
import { readKey } from "../key.js";
import type { Reply } from "../reply.js";
import { secretsOf } from "../secrets.js";
import { promptOf, settle } from "../settle.js";

type Settings = SettingsOf<"elizaos">;

const agentsShape = z.object({
  data: z.object({ agents: z.array(z.object({ id: z.string(), name: z.string(), status: z.string().optional() })) }),
});
const serverShape = z.object({ data: z.object({ messageServerId: z.string() }) });
const channelShape = z.object({ data: z.object({ id: z.guid() }) });
const words = z.string().nullish();
const responseShape = z.object({
  agentResponse: z.object({ text: words, thought: words, actions: z.array(z.string()).nullish() }).nullish(),
});

/** A seat for an ElizaOS agent. Each turn has a new channel and a new author, so that no turn sees another. */
export function createSeat(settings: Settings, environment: SeatEnvironment): Seat {
  const api = `${baseOf(settings.url, /\/api(\/messaging)?$/)}/api`;
  const { host } = new URL(api);
  const endpoint = new Endpoint({ name: `ElizaOS at ${host}`, keyVariable: settings.key_env }, environment);
  const headersOf = (): Outgoing["headers"] => {
    const key = readKey(settings.key_env, environment.env);
    return key ? { "x-api-key": key } : undefined;
  };
  return {
    traits: agentTraits(host, settings),
    inspect: async () => problemOf(headersOf),
    call: settle(secretsOf(settings, environment.env), async (request, reply, context) => {
      const outgoing = { headers: headersOf(), signal: context.signal };
      const get = <Shape>(path: string, shape: z.ZodType<Shape>) =>
        withRetries(() => endpoint.json(api + path, shape, outgoing), context);
      const post = <Shape>(path: string, shape: z.ZodType<Shape>, body: object) =>
        endpoint.json(api + path, shape, { ...outgoing, body: JSON.stringify(body) });

      const agent = chooseAgent((await get("/agents", agentsShape)).data.agents, settings, endpoint.peer.name);
      const { messageServerId } = (await get("/messaging/message-server/current", serverShape)).data;
      const author = randomUUID();
      const { data } = await post("/messaging/channels", channelShape, {
        name: "Round Table",
        type: "DM",
        message_server_id: messageServerId,
        participantCentralUserIds: [author, agent],
      });
      const channel = `/messaging/channels/${data.id}`;
      try {
        const message = { author_id: author, content: promptOf(request), message_server_id: messageServerId };
        const response = await post(`${channel}/messages`, responseShape, { ...message, transport: "http" });
        readResponse(response, reply, endpoint.peer.name);
      } finally {
        await endpoint
          .send(api + channel, { ...outgoing, method: "DELETE", signal: AbortSignal.timeout(PARTING_MS) })
          .then(async (response) => (await endpoint.accept(response)).body.dump())
          .catch(() => reply.notes.add("the turn's channel could not be deleted from the ElizaOS server"));
      }
    }),
  };
}

function chooseAgent(agents: z.infer<typeof agentsShape>["data"]["agents"], settings: Settings, name: string): string {
  const running = agents.filter(({ status }) => status !== "inactive");
  const wanted = settings.agent?.toLowerCase();
  const [agent, another] = running.filter(
    ({ id, name }) => wanted === undefined || wanted === id.toLowerCase() || wanted === name.toLowerCase(),
  );
  if (agent && !another) return agent.id;
  const choices = running.map(({ id, name }) => `${name} (${id})`).join(", ");
  const mend = choices ? `Set the seat's agent to one of: ${choices}.` : "It runs none; start one.";
  throw new SeatError("misconfigured", `${name} has no one agent that the seat could mean. ${mend}`);
}

const ONLY_ANSWERING = ["REPLY", "NONE", "IGNORE"];

function readResponse({ agentResponse }: z.infer<typeof responseShape>, reply: Reply, name: string): void {
  for (const action of agentResponse?.actions ?? []) {
    if (!ONLY_ANSWERING.includes(action.toUpperCase())) reply.acted(`ran the action ${action}`);
  }
  if (!agentResponse?.text) throw new SeatError("empty", `The agent on ${name} chose not to answer.`);
  reply.reasoning(agentResponse.thought);
  reply.answer(agentResponse.text);
}
