// Who the round goes on without, and who catches up afterwards.
import type { TurnName } from "./events.js";
import { actsOf, type Turn, type View } from "./state.js";

/** The cause of a turn that the operator gave up with their seat. */
export const LEFT = "left";
export const WENT_WITHOUT = { cause: "absent", message: "The round went on without it." };

/** Such a seat is not called until the operator retries it. */
export const isLeftOut = (view: View, seat: string): boolean =>
  actsOf(view, "went_without", "retry_ordered").findLast((act) => act.seat === seat)?.type === "went_without";

/** Whether the seat takes this stage after the round had gone past it. */
export const isLate = (view: View, { seat, stage }: Pick<TurnName, "seat" | "stage">): boolean =>
  actsOf(view, "retry_ordered").some((act) => act.seat === seat && act.late.includes(stage));

/** What a seat must do to catch up. */
export interface CatchUp {
  /** Its failed turns that are taken again. */
  turns: Turn[];
  /** The stages that it then takes after the others. */
  late: string[];
}
