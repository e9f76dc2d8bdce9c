import { DOCUMENT_REVIEW_KINDS } from "./procedures/document-review/kinds.js";
import { MENTOR_KINDS } from "./procedures/mentor/kinds.js";
import { PARLEY_KINDS } from "./procedures/parley/kinds.js";
import { PREPARATION_KINDS } from "./procedures/preparation/kinds.js";
import { ROUND_KINDS } from "./procedures/round/kinds.js";
import type { ProcedureName, Setup } from "./setup.js";

/** All that the engine knows of a kind of turn. Each procedure lists its own. */
export interface TurnKind {
  /** A voice in the debate counts toward every limit of the budget. Any other turn counts toward the cost alone. */
  debate: boolean;
  /** Where the budget caps a turn, one of this kind may still be this many tokens long. */
  leastTokens?: number;
  /** Its reply names statements by their letters, which must hold from then on. */
  usesLetters?: boolean;
  /** What a private turn becomes when it is released. Absent, it becomes a remark. */
  releasedAs?: "statement" | "minutes" | "summons";
}

// These tables stand apart from the procedures, which import the budget, which asks here.
const KINDS: Record<ProcedureName, Record<string, TurnKind>> = {
  round: ROUND_KINDS,
  parley: PARLEY_KINDS,
  mentor: MENTOR_KINDS,
  review: DOCUMENT_REVIEW_KINDS,
  preparation: PREPARATION_KINDS,
};

export function kindOf({ procedure }: Pick<Setup, "procedure">, kind: string): TurnKind {
  const known = KINDS[procedure][kind];
  if (!known) throw new Error(`A ${procedure} has no turn of the kind "${kind}".`);
  return known;
}
