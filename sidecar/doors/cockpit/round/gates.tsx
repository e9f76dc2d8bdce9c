import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { STATUS_WORDS } from "../../../present/labels.js";
import type { RoundView } from "../../../present/view.js";
import { Button } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { toneOf } from "../words.js";
import { useRound } from "./context.js";

const STAGES = {
  quick: ["Writing"],
  full: ["Review", "Writing", "Checking", "Revising", "Rulings"],
  classic: ["Review", "Rulings"],
};

function phasesOf({ procedure, form, phase, depth }: RoundView): string[] {
  const usual = ["Preflight", "Openings", ...STAGES[depth], ...(form === "ballot" ? ["Second ballot"] : []), "Minutes"];
  return procedure === "round" && usual.some((each) => phase.startsWith(each)) ? usual : ["Preflight", phase];
}

function Phases({ view }: { view: RoundView }): VNode {
  const phases = phasesOf(view);
  const now = view.status === "preflight" ? 0 : phases.findIndex((phase) => view.phase.startsWith(phase));
  return (
    <ol class="phases" aria-label="Phase">
      {phases.map((phase, index) => (
        <li key={phase} class={index < now ? "past" : ""} aria-current={index === now ? "step" : undefined}>
          {index === now && now > 0 ? view.phase : phase}
        </li>
      ))}
    </ol>
  );
}

/** The phase and the four gates, which stay in reach wherever the page is scrolled to. */
export function Gates(): VNode {
  const { view, send, can, busy } = useRound();
  const closing = useRef<HTMLDialogElement>(null);
  return (
    <section class="gates" aria-label="Phase and gates">
      <Phases view={view} />
      <span class={`status ${toneOf(view.status)}`} data-status={view.status}>
        {view.held && view.status === "running" ? "Pausing" : STATUS_WORDS[view.status]}
      </span>
      <div class="row">
        <Button kind="primary" off={!can("go") || busy} onClick={() => send({ type: "go" })}>
          <Icon name="go" /> GO
        </Button>
        <Button off={!can("pause")} onClick={() => send({ type: "pause" })}>
          <Icon name="pause" /> PAUSE
        </Button>
        <Button kind="danger" off={!can("stop")} onClick={() => send({ type: "stop" })}>
          <Icon name="stop" /> STOP
        </Button>
        <Button off={!can("close")} onClick={() => closing.current?.showModal()}>
          <Icon name="close" /> CLOSE
        </Button>
      </div>
      <dialog ref={closing} aria-labelledby="closing">
        <form method="dialog" class="stack">
          <h2 id="closing">Close this round for good?</h2>
          <p>Its record is kept, but it can never go on. To halt it for now, use STOP.</p>
          <div class="row">
            <button type="submit">Keep it open</button>
            <button type="submit" class="danger" onClick={() => send({ type: "close" })}>
              Close the round
            </button>
          </div>
        </form>
      </dialog>
    </section>
  );
}
