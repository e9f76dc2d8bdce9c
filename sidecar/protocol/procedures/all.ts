import type { Procedure } from "../procedure.js";
import type { ProcedureName } from "../setup.js";
import type { State } from "../state.js";
import { review } from "./document-review/procedure.js";
import { mentor } from "./mentor/procedure.js";
import { parley } from "./parley/procedure.js";
import { preparation } from "./preparation/procedure.js";
import { round } from "./round/procedure.js";

export const procedures: Record<ProcedureName, Procedure> = { round, parley, mentor, review, preparation };

export const procedureOf = (state: State): Procedure => procedures[state.public.setup.procedure];
