import type { TurnKind } from "../../kinds.js";

export const MENTOR_KINDS = {
  advice: { debate: true },
} satisfies Record<string, TurnKind>;
