import type { RoundRequest } from "../../../clerk/request.js";
import type { Depth, ProcedureName, Setup } from "../../../protocol/setup.js";
import type { Tables } from "../../http/routes/tables.js";
import { budgetOf, type TypedBudget } from "../round/budget.js";

export type TableChoice = Tables["tables"][number];
export type DraftFile = NonNullable<RoundRequest["files"]>[number];

/** The set-up form as it is being filled in. */
export interface Draft {
  procedure: ProcedureName;
  table: string;
  /** Left out, the table's own. */
  seats?: string[];
  agenda: string;
  form: Setup["form"];
  /** Left out, the table's own. */
  depth?: Depth;
  /** One to a line. */
  options: string;
  deliverable: string;
  files: DraftFile[];
  budget: TypedBudget;
  step: boolean;
  takeSeat: boolean;
  follows?: string;
  from?: string;
}

export const draftAt = (table: TableChoice): Draft => ({
  ...{ procedure: table.procedure, table: table.key, step: table.step, form: "question" },
  ...{ agenda: "", options: "", deliverable: "", files: [], budget: {}, takeSeat: false },
});

export const hasChair = ({ procedure }: Draft): boolean => procedure === "round" || procedure === "preparation";

export const hasDepth = ({ procedure, form }: Draft): boolean => procedure === "round" && form === "question";

/** A field that the procedure does not show is left out. "Chair only" never is: that would send the file to all. */
export function requestOf(draft: Draft): RoundRequest {
  const { procedure, table, seats, agenda, files, step, follows, from } = draft;
  const form = hasChair(draft) ? draft.form : "question";
  const deliverable = draft.deliverable.trim();
  return {
    ...{ procedure, table, seats, agenda, files, step, follows, from },
    offer: {},
    budget: budgetOf(draft.budget),
    depth: hasDepth(draft) ? draft.depth : undefined,
    motion: form === "motion" || undefined,
    options: form === "ballot" ? draft.options.split("\n").filter((line) => line.trim()) : undefined,
    take_seat: procedure === "round" && draft.takeSeat,
    deliverable: procedure === "parley" && deliverable ? { text: deliverable } : undefined,
  };
}

/** By the round that each became, so that a preflight can be changed. Never stored: the vault may be on. */
export const convened = new Map<string, Draft>();

/** By the form's address, so that leaving the form loses nothing. Never stored either. */
export const unsent = new Map<string, Draft>();
