import { diffWordsWithSpace } from "diff";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

/** Texts further apart than this are shown as one struck out and the other added. */
const MOST_EDITS = 1000;

function Difference({ before, after }: { before: string; after: string }): VNode {
  const changes = useMemo(() => diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS }), [before, after]);
  if (!changes)
    return (
      <p class="verbatim">
        <del>{before}</del> <ins>{after}</ins>
      </p>
    );
  return (
    <p class="verbatim">
      {changes.map(({ added, removed, value }, index) =>
        added ? <ins key={index}>{value}</ins> : removed ? <del key={index}>{value}</del> : value,
      )}
    </p>
  );
}

export function Versions({ versions }: { versions: readonly string[] }): VNode {
  return (
    <section class="stack">
      <h2 class="rule">The motion, version by version</h2>
      {versions.map((text, index) => (
        <div key={index} class="entry">
          <span class="token">v{index + 1}</span>
          <Difference before={versions[index - 1] ?? text} after={text} />
        </div>
      ))}
    </section>
  );
}
