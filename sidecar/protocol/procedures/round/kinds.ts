import type { TurnKind } from "../../kinds.js";

export const ROUND_KINDS = {
  opening: { debate: true, releasedAs: "statement" },
  review: { debate: true, usesLetters: true },
  ballot: { debate: true },
  synthesis: { debate: false, leastTokens: 2000 },
  check: { debate: false, leastTokens: 600 },
  revision: { debate: false, leastTokens: 2000 },
  minutes: { debate: false, releasedAs: "minutes" },
} satisfies Record<string, TurnKind>;
