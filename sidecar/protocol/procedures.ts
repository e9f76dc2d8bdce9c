import { mentor } from "./mentor.js";
import { parley } from "./parley.js";
import { preparation } from "./preparation.js";
import type { Procedure } from "./procedure.js";
import { review } from "./review/procedure.js";
import { round } from "./round/procedure.js";
import type { ProcedureName } from "./setup.js";
import type { State } from "./state.js";

export const procedures: Record<ProcedureName, Procedure> = { round, parley, mentor, review, preparation };

export const procedureOf = (state: State): Procedure => procedures[state.public.setup.procedure];
