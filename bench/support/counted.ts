// One round at the tests' stand-in, which keeps its calls. For figures that are counts, and no times.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RoundRequest } from "../../sidecar/clerk/request.js";
import { type Call, startModelServer } from "../../tests/stand-ins/model-server.js";
import { kindOf, type TurnKind } from "../../tests/stand-ins/table.js";
import { proseTokens } from "./prose.js";
import { AT_ONCE, type Rig } from "./rig.js";

interface Counted {
  kind: "openai" | "anthropic" | "ollama";
  /** The chair first. */
  seats: string[];
  table?: object;
  request?: RoundRequest;
}

/** Every seat backs statement B and agrees with the answer, in about 300 words. */
function replyTo(call: Call): string {
  const kind = kindOf(call);
  const prose = proseTokens(`${call.model}/${kind}`, AT_ONCE.words).join("");
  const replies: Partial<Record<TurnKind, string>> = {
    review: `SUPPORT B\n${prose}`,
    synthesis: `${prose}\n\nCLAIMS TO CHECK\n1. The move is worth its cost.`,
    check: "1 AGREE",
    minutes: `## Open questions\n${prose}`,
  };
  return replies[kind] ?? prose;
}

export async function callsOfRound(rig: Rig, { kind, seats, table, request }: Counted): Promise<Call[]> {
  const server = await startModelServer(replyTo);
  rig.closers.push(server.close);
  server.caches = true;
  const home = rig.home();
  const config = {
    seats: Object.fromEntries(seats.map((key) => [key, { ...server.seat(kind, key), context_tokens: 128_000 }])),
    tables: { main: { chair: seats[0], seats: seats.slice(1), depth: "full", ...table } },
    memory: { embedder: { url: rig.url } },
  };
  writeFileSync(join(home, "roundtable.yaml"), JSON.stringify(config));
  await (await rig.clerk(home)).round(request, 3 * seats.length);
  return server.calls;
}
