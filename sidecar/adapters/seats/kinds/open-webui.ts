import type { Seat, SeatEnvironment } from "../../../clerk/ports/seat.js";
import { webuiBaseOf } from "../../../config/keys.js";
import { hasVision } from "../../../config/providers.js";
import type { SettingsOf } from "../../../config/seats.js";
import { SIGN_IN_AGAIN, type WebuiModel, webuiModels } from "../api/webui-models.js";
import { asSeatError, describe, problemOf, SeatError } from "../failure.js";
import { readKey } from "../key.js";
import { secretsOf } from "../secrets.js";
import { createSeat as ollamaSeat } from "./ollama.js";
import { createSeat as openaiSeat } from "./openai.js";

type Settings = SettingsOf<"open-webui">;

/** The model may well be an Ollama's, which is told to set this much aside. */
const USUAL_CONTEXT = 16_384;
const REASONING_ROOM = 4096;
const CAUTION =
  "Open WebUI adds its own system prompt and settings for a model, and any filter that you installed there can read the prompt";

/** A model of the user's Open WebUI, which holds its key. Where the text goes from there is unknown, so it is not local. */
export function createSeat(settings: Settings, environment: SeatEnvironment): Seat {
  const base = webuiBaseOf(settings.url);
  const name = `Open WebUI at ${new URL(base).host}`;
  const contextTokens = settings.context_tokens ?? USUAL_CONTEXT;
  let route: Seat | undefined;

  function key(): string | undefined {
    if (settings.key_env) return readKey(settings.key_env, environment.env);
    throw new SeatError("not_signed_in", `Round Table is not signed in to ${name}. ${SIGN_IN_AGAIN}`);
  }

  async function findRoute(signal: AbortSignal): Promise<Seat> {
    const model = (await webuiModels(base, key(), environment, signal)).find(({ id }) => id === settings.model);
    if (model) return routeTo(model, base, { ...settings, context_tokens: contextTokens }, environment);
    throw new SeatError(
      "misconfigured",
      `${name} has no model "${settings.model}" that can be seated. Pick another; Round Table's own never can be.`,
    );
  }

  return {
    traits: {
      destination: `a provider behind ${name}`,
      local: false,
      contextTokens,
      timeoutSeconds: settings.timeout_seconds ?? 1800,
      conversation: true,
      constrained: false,
      vision: hasVision(settings),
      caution: CAUTION,
    },
    inspect: async () => problemOf(key),
    async call(request, context) {
      try {
        const remembered = route;
        route ??= await findRoute(context.signal);
        const reply = await route.call(request, context);
        if (reply.ok) return reply;
        route = undefined;
        if (reply.cause !== "not_signed_in") return reply;
        // A provider's 401 passes through and looks like Open WebUI's own. Only Open WebUI's also refuses the list.
        if (remembered) await findRoute(context.signal);
        const mend = "Mend that connection's key in Open WebUI, under Admin Panel, Settings, Connections.";
        return { ...reply, message: `The provider behind ${name} refused access. ${mend}` };
      } catch (error) {
        if (context.signal.aborted) return { ok: false, cause: "cancelled", message: "The call was stopped." };
        const message = describe(error, secretsOf(settings, environment.env));
        return { ok: false, cause: asSeatError(error).cause, message };
      }
    },
  };
}

/** Open WebUI's main route runs filters, which can rewrite a prompt. Only a function has no way round it. */
function routeTo({ source }: WebuiModel, base: string, settings: Settings, environment: SeatEnvironment): Seat {
  if (source === "ollama") {
    // As a cloud model it is called by its plain name, with none of the look-ups that a local seat needs.
    return ollamaSeat({ ...settings, kind: "ollama", url: `${base}/ollama`, cloud: true }, environment);
  }
  const url = `${base}/${source === "openai" ? "openai" : "api"}`;
  return openaiSeat({ reasoning_tokens: REASONING_ROOM, ...settings, kind: "openai", url }, environment);
}
