import type { VNode } from "preact";
import type { TurnView } from "../../../present/view.js";
import type { OrderedAct } from "../../../protocol/state.js";
import { useDraft } from "../hooks.js";
import { Check, Editor, Fold, PrivateChip } from "../parts/controls.js";
import { Prose } from "../parts/prose.js";
import { counted, isUnderWay, turnTitle } from "../words.js";
import { useRound } from "./context.js";
import { TurnEntry } from "./turn.js";

/** A book has hundreds of turns. Past this many, the earlier stages are folded. */
const OPEN_TURNS = 40;

function Interjection(): VNode {
  const { view, send } = useRound();
  const draft = `${view.id} interjection`;
  const [chairOnly, setChairOnly] = useDraft(`${draft} for the chair`, false);
  return (
    <Editor
      draft={draft}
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

type Remark = Extract<OrderedAct, { type: "remarked" | "released" }>;

function RemarkEntry({ remark: { type, text, label } }: { remark: Remark }): VNode {
  return (
    <blockquote>
      <p class="eyebrow">
        {type === "released" ? "You released" : "You interjected"} <PrivateChip label={label} />
      </p>
      <Prose text={text} />
    </blockquote>
  );
}

/** `after` gives the remarks that were made after a turn began and before the next one did. */
function Stage({
  turns,
  folded,
  after,
}: {
  turns: TurnView[];
  folded: boolean;
  after(turn: TurnView): VNode[];
}): VNode {
  const [first] = turns;
  const title = first?.kind === "opening" ? "Openings" : first && turnTitle(first);
  const entries = (
    <ul class="stack">
      {turns.flatMap((turn) => [
        <TurnEntry key={turn.turn} turn={turn} />,
        ...after(turn).map((remark) => <li key={remark.key}>{remark}</li>),
      ])}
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
  const isParley = view.procedure === "parley";
  const stages = isParley ? inOrder : inOrder.toReversed();
  const recent = new Set(
    [...view.turns.slice(-OPEN_TURNS), ...view.turns.filter(isUnderWay)].map(({ stage }) => stage),
  );
  const remarks = view.acts
    .filter((act) => act.type === "remarked" || act.type === "released")
    .map((remark) => ({ remark, follows: view.turns.findLast(({ order }) => order < remark.order) }));
  const after = (turn: TurnView | undefined): VNode[] =>
    remarks
      .filter(({ follows }) => follows === turn)
      .map(({ remark }) => <RemarkEntry key={remark.order} remark={remark} />);
  const listens = view.status !== "closed" && (view.procedure === "round" || isParley);
  return (
    <div class="stack loose">
      {stages.length === 0 && <p class="empty">Nobody has spoken yet.</p>}
      {isParley && after(undefined)}
      {stages.map((stage) => (
        <Stage
          key={stage}
          turns={view.turns.filter((turn) => turn.stage === stage)}
          folded={!recent.has(stage)}
          after={after}
        />
      ))}
      {!isParley && after(undefined)}
      {listens &&
        (isParley ? (
          <Interjection />
        ) : (
          <Fold title="Say something to the table">
            <Interjection />
          </Fold>
        ))}
    </div>
  );
}
