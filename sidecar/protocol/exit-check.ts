import { isPublic, type Prompt } from "./events.js";
import type { Call, Procedure } from "./procedure.js";
import { procedureOf } from "./procedures/all.js";
import { replay, type State } from "./state.js";

/**
 * The second check, at the one exit. It plays the round again from its public events alone, and lets a public prompt
 * out only if that round would send the same bytes. So no passage of private text can leave, however short or
 * reworded, and a chair that echoes public text cannot get another seat's prompt refused. The reason never quotes.
 */
export function exitCheck(
  state: State,
  procedure: Procedure = procedureOf(state),
): (call: Call, prompt: Prompt) => string | undefined {
  let publicCalls: Call[] | undefined;
  return (call, prompt) => {
    if (call.label !== "public") {
      return call.seat === state.public.setup.chair
        ? undefined
        : "A private prompt was addressed to a seat that is not the chair.";
    }
    if (state.public.version === state.operator.version) return undefined;
    if (!publicCalls) {
      const step = procedure.next(replay(state.events.filter(isPublic)));
      publicCalls = "calls" in step ? step.calls : [];
    }
    const expected = publicCalls.find(({ turn }) => turn === call.turn)?.prompt();
    return JSON.stringify(expected) === JSON.stringify(prompt) ? undefined : "The prompt depended on private text.";
  };
}
