import type { TurnKind } from "../../kinds.js";

export const DOCUMENT_REVIEW_KINDS = {
  reading: { debate: true },
  "cross-check": { debate: true },
  verdict: { debate: false, leastTokens: 800 },
} satisfies Record<string, TurnKind>;
