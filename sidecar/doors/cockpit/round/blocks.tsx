import type { VNode } from "preact";
import type { Block, Section } from "../../../present/sections.js";
import { Scroller } from "../parts/controls.js";
import { Prose } from "../parts/prose.js";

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

export function Blocks({ section: { title, blocks } }: { section: Pick<Section, "title" | "blocks"> }): VNode {
  return (
    <>
      {blocks.map((block, index) => (
        <BlockView key={index} block={block} title={title} />
      ))}
    </>
  );
}
