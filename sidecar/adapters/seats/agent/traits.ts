import type { Traits } from "../../../clerk/ports/seat.js";

export const AGENT_CAUTION = "an agent: it may have tools and memory of its own, and may pass text on";

/** An agent is never local, whatever its address: nothing tells which model stands behind it. */
export function agentTraits(
  destination: string,
  settings: { context_tokens?: number; timeout_seconds?: number; vision?: boolean },
): Traits {
  return {
    destination,
    local: false,
    contextTokens: settings.context_tokens ?? 32_000,
    timeoutSeconds: settings.timeout_seconds ?? 900,
    conversation: false,
    constrained: false,
    vision: settings.vision ?? false,
    caution: AGENT_CAUTION,
  };
}

/** How long a seat waits for an agent to take a cancellation or to tidy up. */
export const PARTING_MS = 2000;
