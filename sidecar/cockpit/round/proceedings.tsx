import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TurnView } from "../../protocol/view.js";
import { Check, Editor, Fold, PrivateChip } from "../parts/controls.js";
import { Prose } from "../parts/prose.js";
import { counted, isUnderWay, turnTitle } from "../words.js";
import { useRound } from "./context.js";
import { TurnEntry } from "./turn.js";

/** A book has hundreds of turns. Past this many, the earlier stages are folded. */
const OPEN_TURNS = 40;

function Interjection(): VNode {
  const { view, send } = useRound();
  const [chairOnly, setChairOnly] = useState(false);
  return (
    <Editor
      label="Your words, which every later turn will read"
      action="Interject"
      onSend={(text) => send({ type: "remark", text, chair_only: chairOnly || undefined })}
    >
      {view.seats.some(({ chair }) => chair) && (
        <Check checked={chairOnly} onChange={setChairOnly}>
          For the chair only
        </Check>
      )}
    </Editor>
  );
}

function Stage({ turns, folded }: { turns: TurnView[]; folded: boolean }): VNode {
  const [first] = turns;
  const title = first?.kind === "opening" ? "Openings" : first && turnTitle(first);
  const entries = (
    <ul class="stack">
      {turns.map((turn) => (
        <TurnEntry key={turn.turn} turn={turn} />
      ))}
    </ul>
  );
  if (folded) return <Fold title={`${title}: ${counted(turns.length, "turn")}`}>{entries}</Fold>;
  return (
    <section class="stack">
      <h2 class="rule">{title}</h2>
      {entries}
    </section>
  );
}

/** Every turn, stage by stage. The latest stage comes first, except in a parley, which reads as a conversation. */
export function Proceedings(): VNode {
  const { view } = useRound();
  const inOrder = [...new Set(view.turns.map(({ stage }) => stage))];
  const stages = view.procedure === "parley" ? inOrder : inOrder.toReversed();
  const recent = new Set(
    [...view.turns.slice(-OPEN_TURNS), ...view.turns.filter(isUnderWay)].map(({ stage }) => stage),
  );
  const remarks = view.acts.filter((act) => act.type === "remarked" || act.type === "released");
  const listens = view.status !== "closed" && (view.procedure === "round" || view.procedure === "parley");
  return (
    <div class="stack loose">
      {stages.length === 0 && <p class="empty">Nobody has spoken yet.</p>}
      {stages.map((stage) => (
        <Stage key={stage} turns={view.turns.filter((turn) => turn.stage === stage)} folded={!recent.has(stage)} />
      ))}
      {remarks.map(({ order, type, text, label }) => (
        <blockquote key={order}>
          <p class="eyebrow">
            {type === "released" ? "You released" : "You interjected"} <PrivateChip label={label} />
          </p>
          <Prose text={text} />
        </blockquote>
      ))}
      {listens &&
        (view.procedure === "parley" ? (
          <Interjection />
        ) : (
          <Fold title="Say something to the table">
            <Interjection />
          </Fold>
        ))}
    </div>
  );
}
