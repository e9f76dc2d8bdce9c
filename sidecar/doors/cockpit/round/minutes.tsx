import type { VNode } from "preact";
import type { Section } from "../../../present/sections.js";
import { Fold, PrivateChip } from "../parts/controls.js";
import { leadOf } from "./answer.js";
import { Blocks } from "./blocks.js";
import { useRound } from "./context.js";

function SectionView({ section }: { section: Section }): VNode {
  const { title, folded, label, role } = section;
  const heading = (
    <>
      {title} <PrivateChip label={label} />
    </>
  );
  if (folded)
    return (
      <Fold title={heading}>
        <Blocks section={section} />
      </Fold>
    );
  return (
    <section class={role === "notice" ? "notice warn stack" : "stack"}>
      {!role && <h2>{heading}</h2>}
      <Blocks section={section} />
    </section>
  );
}

/** Whatever of the result is not shown elsewhere on the page: above as the answer, or below as the grid of points. */
export function Minutes(): VNode {
  const { view } = useRound();
  if (!view.report) return <p class="empty">The minutes appear when the round pauses or ends.</p>;
  const lead = leadOf(view);
  const hasGrid = view.points.some(({ stances }) => stances.length > 0);
  const sections = view.report.sections.filter(
    (section) => !lead.includes(section) && !(hasGrid && section.role === "points"),
  );
  return (
    <div class="minutes stack loose">
      {sections.map((section, index) => (
        <SectionView key={index} section={section} />
      ))}
    </div>
  );
}
