import type { TurnKind } from "../../kinds.js";

export const PREPARATION_KINDS = {
  briefing: { debate: true },
  summons: { debate: true, releasedAs: "summons" },
} satisfies Record<string, TurnKind>;
