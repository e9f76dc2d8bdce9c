import type { VNode } from "preact";
import { Button } from "../parts/controls.js";
import { useRound } from "./context.js";

/** Lets a missing seat catch up, or stops waiting for one once another has answered. */
export function SeatOrders(): VNode | null {
  const { view, send, busy } = useRound();
  const missing = view.seats.filter(({ can }) => can.includes("retry"));
  const isWaiting = view.status !== "gated" && view.seats.some(({ state }) => state === "done");
  const slow = view.seats.filter(({ can }) => isWaiting && can.includes("go_without"));
  if (missing.length + slow.length === 0) return null;
  return (
    <div class="row">
      {missing.map(({ key, name }) => (
        <Button key={key} off={busy} onClick={() => send({ type: "retry", seat: key })}>
          Retry {name}
        </Button>
      ))}
      {slow.map(({ key, name }) => (
        <Button key={key} kind="link" off={busy} onClick={() => send({ type: "go_without", seat: key })}>
          Go on without {name}
        </Button>
      ))}
    </div>
  );
}
