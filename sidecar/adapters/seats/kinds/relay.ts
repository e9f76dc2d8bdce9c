import type { Seat } from "../../../clerk/ports/seat.js";
import type { SettingsOf } from "../../../config/seats.js";

/** A seat whose prompt and answer the operator carries by hand, to any model or person. */
export function createSeat(settings: SettingsOf<"relay">): Seat {
  return {
    traits: {
      destination: "wherever you paste it",
      local: false,
      contextTokens: settings.context_tokens ?? 32_000,
      timeoutSeconds: settings.timeout_seconds ?? 600,
      conversation: false,
      constrained: false,
      vision: false,
      caution: "you will copy its prompt and paste its answer back, once for each turn",
    },
    inspect: async () => ({}),
    call: async () => ({
      ok: false,
      cause: "needs_relay",
      message: "Copy this seat's prompt into a fresh chat, and paste the answer back.",
    }),
  };
}
