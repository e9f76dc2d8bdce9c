import type { ComponentChildren, VNode } from "preact";
import { nameOf } from "../../../present/labels.js";
import type { RoundView } from "../../../present/view.js";
import type { Ruling } from "../../../protocol/events.js";
import type { Item } from "../../../protocol/ledger.js";
import { useDraft } from "../hooks.js";
import { Button, Check, Chip, Editor, Fold, PrivateChip } from "../parts/controls.js";
import { Excerpt } from "../parts/prose.js";
import { Shield } from "../parts/shield.js";
import { isAtRest, useRound } from "./context.js";
import { Release } from "./release.js";

const RULED: Record<Ruling, string> = { accept: "accepted", reject: "rejected", answer: "answered", defer: "deferred" };

type Writing = "answer" | "wording" | "reason" | "correction";

export const isOpen = ({ ruling }: Item): boolean => ruling === undefined || ruling.ruling === "defer";

function WrittenRuling({ item, writing, onClose }: { item: Item; writing: Writing; onClose(): void }): VNode {
  const { view, send } = useRound();
  const draft = `${view.id} item ${item.id} ${writing}`;
  const [chairOnly, setChairOnly] = useDraft(`${draft} for the chair`, false);
  const rule = (ruling: Ruling, words: { note?: string; wording?: string }): Promise<boolean> =>
    send({ type: "rule", item: item.id, ruling, ...words, chair_only: chairOnly || undefined });
  const motion = view.versions.at(-1);
  const forms = {
    answer: { label: "Your answer", action: "Give the answer", onSend: (note: string) => rule("answer", { note }) },
    reason: { label: "Why you reject it", action: "Reject it", onSend: (note: string) => rule("reject", { note }) },
    wording: {
      label: motion === undefined ? "The amendment in your words" : "The whole motion, as amended",
      action: "Accept this wording",
      initial: item.wording ?? motion ?? item.text,
      onSend: (wording: string) => rule("accept", { wording }),
    },
    correction: {
      label: "What the claim should say",
      action: "Correct the claim",
      initial: item.text,
      onSend: (text: string) => send({ type: "correct", item: item.id, text }),
    },
  };
  return (
    <Editor draft={draft} {...forms[writing]} onClose={onClose}>
      {view.procedure === "round" && item.label === "public" && view.seats.some(({ chair }) => chair) && (
        <Check checked={chairOnly} onChange={setChairOnly}>
          For the chair only
        </Check>
      )}
      {chairOnly && writing === "wording" && (
        <p class="soft">This wording will bind only the minutes. The other seats will go on without the amendment.</p>
      )}
    </Editor>
  );
}

function Rulings({ item }: { item: Item }): VNode {
  const { view, send } = useRound();
  const [writing, setWriting] = useDraft<Writing | undefined>(`${view.id} item ${item.id}`, undefined);
  if (writing) return <WrittenRuling item={item} writing={writing} onClose={() => setWriting(undefined)} />;
  const rule = (word: string, ruling: Ruling): VNode => (
    <Button label={`${word} item ${item.id}`} onClick={() => send({ type: "rule", item: item.id, ruling })}>
      {word}
    </Button>
  );
  const write = (words: string, what: Writing): VNode => (
    <Button kind="link" onClick={() => setWriting(what)}>
      {words}
    </Button>
  );
  const asks = item.kind === "REQUEST FOR CLARIFICATION";
  const answer = (
    <Button label={`Answer item ${item.id}`} onClick={() => setWriting("answer")}>
      Answer
    </Button>
  );
  return (
    <div class="row">
      {asks && answer}
      {!asks && rule("Accept", "accept")}
      {rule("Reject", "reject")}
      {!asks && answer}
      {item.ruling?.ruling !== "defer" && rule("Defer", "defer")}
      {item.kind === "AMENDMENT" && write("Reword", "wording")}
      {view.procedure === "review" && write("Correct", "correction")}
      {write("Reject with a reason", "reason")}
    </div>
  );
}

export function ItemEntry({
  item,
  children,
}: {
  item: RoundView["items"][number];
  children?: ComponentChildren;
}): VNode {
  const { view } = useRound();
  const { id, seat, kind, text, label, ruling } = item;
  return (
    <li class="entry">
      <Shield view={view} seat={seat} />
      <div class="stack tight">
        <div class="row">
          <b>{nameOf(view, seat)}</b>
          <Chip word={kind} />
          <PrivateChip label={label} />
          {ruling && <Chip word={ruling.ruling}>{RULED[ruling.ruling]}</Chip>}
          <span class="soft end">Item {id}</span>
        </div>
        <Excerpt text={text} />
        {item.in_answer && <p class="notice good">{nameOf(view, seat)} says that the answer already has this.</p>}
        {children}
        {ruling?.wording && (
          <p class="notice">
            <PrivateChip label={ruling.label} /> As you worded it: {ruling.wording}
          </p>
        )}
        {ruling?.note && <p class="notice">You: {ruling.note}</p>}
        {isAtRest(view) &&
          (isOpen(item) ? (
            <Rulings item={item} />
          ) : (
            <Fold title="Change the ruling">
              <Rulings item={item} />
            </Fold>
          ))}
        {label === "private" && <Release what={id} text={text} />}
      </div>
    </li>
  );
}
