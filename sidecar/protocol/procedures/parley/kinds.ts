import type { TurnKind } from "../../kinds.js";

export const PARLEY_KINDS = {
  naming: { debate: true },
  speech: { debate: true },
  draft: { debate: true },
  confirmation: { debate: true },
} satisfies Record<string, TurnKind>;
