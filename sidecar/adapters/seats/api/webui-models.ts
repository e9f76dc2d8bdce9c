import { z } from "zod";
import type { SeatEnvironment } from "../../../clerk/ports/seat.js";
import { OWN_WEBUI_MODEL } from "../../../config/seats.js";
import { SeatError } from "../failure.js";
import { Endpoint } from "../http/endpoint.js";
import { bearer } from "../key.js";

export const SIGN_IN_AGAIN = 'Run "roundtable join", or sign in to it again in the cockpit\'s Settings.';

const listed = z.object({
  id: z.string(),
  name: z.string().nullish(),
  owned_by: z.string().nullish(),
  pipe: z.unknown().optional(),
  info: z.object({ base_model_id: z.string().nullish() }).nullish(),
  /** The entry as the connection itself lists it. */
  openai: z.object({ owned_by: z.unknown().optional() }).nullish(),
});

export interface WebuiModel {
  id: string;
  name: string;
  /** What serves it: an Ollama, a connection in OpenAI's format, or a function. */
  source: "ollama" | "openai" | "function";
}

/** The models of an Open WebUI that may be seated. Round Table's own may not, nor an arena, which could draw one. */
export async function webuiModels(
  base: string,
  key: string | undefined,
  network: Pick<SeatEnvironment, "env" | "trustedHosts">,
  signal: AbortSignal,
): Promise<WebuiModel[]> {
  const name = `Open WebUI at ${new URL(base).host}`;
  const refused = new SeatError(
    "not_signed_in",
    `${name} does not accept the sign-in, or it has run out. ${SIGN_IN_AGAIN}`,
  );
  const endpoint = new Endpoint(
    {
      name,
      ifUnreachable: "Start it, or mend the address.",
      interpret: ({ status }) => (status === 401 || status === 403 ? refused : undefined),
    },
    network,
  );
  const shape = z.object({ data: z.array(listed) });
  const { data } = await endpoint.json(`${base}/api/models`, shape, { headers: bearer(key), signal });
  const barred = data.filter(({ owned_by, openai }) => owned_by === "arena" || openai?.owned_by === "round-table");
  const isBarred = (id: string): boolean => OWN_WEBUI_MODEL.test(id) || barred.some((model) => model.id === id);
  return data
    .filter(({ id, info }) => !isBarred(id) && !isBarred(info?.base_model_id ?? id))
    .map(({ id, name, owned_by, pipe }) => ({
      id,
      name: name ?? id,
      source: pipe ? "function" : owned_by === "ollama" ? "ollama" : "openai",
    }));
}
