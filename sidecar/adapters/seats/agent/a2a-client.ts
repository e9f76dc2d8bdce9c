import { AgentCard } from "@a2a-js/sdk";
import { type Client, ClientFactory, JsonRpcTransportFactory, RestTransportFactory } from "@a2a-js/sdk/client";
import { z } from "zod";
import { jsonOf } from "../../../../base/json.js";
import { SeatError } from "../failure.js";
import { type Endpoint, type Outgoing, readBody, shaped } from "../http/endpoint.js";

const BINDINGS = ["JSONRPC", "HTTP+JSON"];

const cardShape = z.object({
  supportedInterfaces: z
    .array(
      z.object({
        url: z.string(),
        protocolBinding: z.string(),
        protocolVersion: z.string(),
        tenant: z.string().optional(),
      }),
    )
    .optional(),
  // Cards from before 1.0 name one interface, at the top.
  url: z.string().optional(),
  preferredTransport: z.string().optional(),
});

/** Reads the agent's card, and gives the SDK's client for the dialect that it speaks. */
export async function connect(endpoint: Endpoint, address: URL, outgoing: Outgoing): Promise<Client> {
  const { supportedInterfaces, url = "", preferredTransport = "JSONRPC" } = await readCard(endpoint, address, outgoing);
  const offered = supportedInterfaces ?? [{ url, protocolBinding: preferredTransport, protocolVersion: "0.3" }];
  const usable = offered
    .filter(({ protocolBinding }) => BINDINGS.includes(protocolBinding.toUpperCase()))
    .sort((first, second) => second.protocolVersion.localeCompare(first.protocolVersion))[0];
  if (!usable) {
    throw new SeatError("misconfigured", `${endpoint.peer.name} offers neither JSON-RPC nor HTTP+JSON. Turn one on.`);
  }
  const options = { fetchImpl: endpoint.fetchWith(outgoing), legacyCompat: { enabled: true } };
  const factory = new ClientFactory({
    transports: [new JsonRpcTransportFactory(options), new RestTransportFactory(options)],
    clientConfig: { polling: true, acceptedOutputModes: ["text/plain", "text/markdown", "application/json"] },
  });
  const pinned = { ...usable, url: pin(usable.url, address) };
  return factory.createFromAgentCard(AgentCard.fromJSON({ supportedInterfaces: [pinned] }));
}

async function readCard(endpoint: Endpoint, address: URL, outgoing: Outgoing): Promise<z.infer<typeof cardShape>> {
  for (const folder of new Set([address.pathname.replace(/\/$/, ""), ""])) {
    for (const file of ["agent-card.json", "agent.json"]) {
      const response = await endpoint.send(`${address.origin}${folder}/.well-known/${file}${address.search}`, outgoing);
      if (response.statusCode === 404 || response.statusCode === 405) await response.body.dump();
      else return shaped(jsonOf(await readBody(await endpoint.accept(response))), cardShape, endpoint.peer);
    }
  }
  throw new SeatError("misconfigured", `${endpoint.peer.name} has no A2A agent card. Check the seat's address.`);
}

/**
 * The preflight named the configured address, so a card may only choose a path beneath it.
 * Cards are often wrong about their host: Agent Zero's always says localhost:8000.
 */
function pin(advertised: string, address: URL): string {
  const pinned = new URL(address);
  const path = URL.canParse(advertised) ? new URL(advertised).pathname : "";
  if (path.startsWith(address.pathname.replace(/\/?$/, "/"))) pinned.pathname = path;
  return pinned.href;
}
