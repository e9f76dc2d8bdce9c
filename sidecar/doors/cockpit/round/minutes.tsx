import type { VNode } from "preact";
import type { Block, Section } from "../../../protocol/report.js";
import { Chip, Fold, PrivateChip, Scroller } from "../parts/controls.js";
import { Prose } from "../parts/prose.js";
import { spaced } from "../words.js";
import { useRound } from "./context.js";

function BlockView({ block, title }: { block: Block; title: string }): VNode {
  switch (block.type) {
    case "text":
      return <p>{block.text}</p>;
    case "heading":
      return <h3>{block.text}</h3>;
    case "prose":
      return <Prose text={block.text} />;
    case "quote":
      return (
        <figure>
          <figcaption>{block.by}</figcaption>
          <Prose text={block.text} />
        </figure>
      );
    case "list":
      return (
        <ul class="bullets">
          {block.items.map((item, index) => (
            <li key={index}>{item}</li>
          ))}
        </ul>
      );
    case "table":
      return (
        <Scroller label={title}>
          <table>
            <thead>
              <tr>
                {block.head.map((cell) => (
                  <th key={cell} scope="col">
                    {cell}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {block.rows.map((row, index) => (
                <tr key={index}>
                  {row.map((cell, column) => (
                    <td key={column}>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      );
  }
}

function SectionView({
  section: { title, folded, label, blocks },
  leads,
}: {
  section: Section;
  leads: boolean;
}): VNode {
  const { report } = useRound().view;
  const body = blocks.map((block, index) => <BlockView key={index} block={block} title={title} />);
  if (folded)
    return (
      <Fold
        title={
          <>
            {title} <PrivateChip label={label} />
          </>
        }
      >
        {body}
      </Fold>
    );
  return (
    <section class={leads ? "card answer stack" : "stack"}>
      <div class="row">
        <h2>{title}</h2>
        <PrivateChip label={label} />
        {leads && report && (
          <span class="end">
            <Chip word={report.outcome}>{spaced(report.headline)}</Chip>
          </span>
        )}
      </div>
      {body}
    </section>
  );
}

export function Minutes(): VNode {
  const { report } = useRound().view;
  if (!report) return <p class="empty">The minutes appear when the round pauses or ends.</p>;
  return (
    <div class="minutes stack loose">
      {report.sections.map((section, index) => (
        <SectionView key={index} section={section} leads={section.role === "answer"} />
      ))}
    </div>
  );
}
