import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { useAction } from "../hooks.js";
import { Alert, Button } from "./controls.js";

interface ConfirmProps {
  /** The words of the button that asks, and its full name where the words alone do not say what it is for. */
  ask: string;
  label?: string;
  /** The words of the button that does it. */
  action: string;
  onConfirm(): Promise<unknown>;
  /** What will be lost. */
  children: ComponentChildren;
}

/** The second click of a double click. It also counts as such on whatever has moved under the pointer meanwhile. */
export const isRepeat = (event: MouseEvent): boolean => event.detail > 1;

/** Asks before something is destroyed. A double click is one act: it opens the question, or it answers it. */
export function Confirm({ ask, label, action, onConfirm, children }: ConfirmProps): VNode {
  const [asking, setAsking] = useState(false);
  const { run, busy, problem } = useAction();
  const acting = useRef(false);
  async function confirm(event: MouseEvent): Promise<void> {
    if (isRepeat(event) || acting.current) return;
    acting.current = true;
    if (await run(onConfirm)) setAsking(false);
    acting.current = false;
  }
  return (
    <>
      <button
        type="button"
        class="link"
        aria-label={label}
        aria-expanded={asking}
        onClick={(event) => isRepeat(event) || setAsking(!asking)}
      >
        {ask}
      </button>
      {asking && (
        <div class="confirm card stack tight">
          <p>{children}</p>
          <div class="row">
            <button type="button" class="danger" aria-disabled={busy} onClick={confirm}>
              {action}
            </button>
            <Button onClick={() => setAsking(false)}>Keep</Button>
          </div>
          <Alert problem={problem} />
        </div>
      )}
    </>
  );
}
