import type { VNode } from "preact";
import { liveDraft } from "../../../present/draft.js";
import type { Section } from "../../../present/sections.js";
import type { RoundView } from "../../../present/view.js";
import { Chip, PrivateChip } from "../parts/controls.js";
import { Prose } from "../parts/prose.js";
import { Blocks } from "./blocks.js";
import { useRound } from "./context.js";

/** What is read first: the answer and whatever stands open beside it. A result with no answer has none. */
export function leadOf({ report }: RoundView): Section[] {
  const open = report?.sections.filter(({ folded }) => !folded) ?? [];
  return open.some(({ role }) => role === "answer") ? open : [];
}

function Part({ section }: { section: Section }): VNode {
  const { role, title, label } = section;
  return (
    <div
      class={`stack tight ${role === "notice" ? `notice ${label === "private" ? "private" : "warn"}` : `part-${role}`}`}
    >
      {!role && <h3>{title}</h3>}
      {label === "private" && (
        <p>
          <PrivateChip label={label} />
        </p>
      )}
      <Blocks section={section} />
    </div>
  );
}

/** The answer with its disputes or, while the round runs, the draft that will become it. */
export function Answer(): VNode | null {
  const { view } = useRound();
  const draft = liveDraft(view);
  // At a pause the open items stand below, with their buttons.
  const sections = leadOf(view).filter(({ role }) => role !== "items" || view.status !== "paused");
  if (!draft && sections.length === 0) return null;
  return (
    <section class="card answer stack" aria-label={draft ? "Draft" : "Answer"}>
      {draft && (
        <>
          <p>
            <Chip word={draft.title} tone="live" />
          </p>
          <div class="part-answer">
            <Prose text={draft.text} />
          </div>
        </>
      )}
      {sections.map((section, index) => (
        <Part key={index} section={section} />
      ))}
    </section>
  );
}
