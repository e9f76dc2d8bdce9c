import type { VNode } from "preact";
import type { Prompt } from "../../../protocol/events.js";
import { query, roundPath } from "../api.js";
import { useLoaded } from "../hooks.js";
import { Alert, Fold, Scroller } from "../parts/controls.js";
import { useRound } from "./context.js";

const MARKER = /(\[SHORTENED: \d+ of \d+ characters shown\]|\[[^\][\n]{0,200}WITHHELD[^\][\n]{0,200}\])/;

/** Splitting on a pattern with one group leaves the markers at the odd places. */
const marked = (text: string): (string | VNode)[] =>
  text.split(MARKER).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <mark key={index} class={part.includes("WITHHELD") ? "private" : "warn"}>
        {part}
      </mark>
    ),
  );

/** A prompt to the byte, with what was withheld or shortened marked. */
export function ExactPrompt({ prompt: { messages, schema, max_tokens: most } }: { prompt: Prompt }): VNode {
  return (
    <div class="stack">
      <Scroller label="The exact prompt">
        {messages.map(({ role, content }, index) => (
          <div key={index} class="message">
            {messages.length > 1 && <p class="eyebrow">{role}</p>}
            <pre>{marked(content)}</pre>
          </div>
        ))}
      </Scroller>
      {most !== undefined && (
        <p class="soft">
          The reply is held to {most.toLocaleString()} tokens, or to the seat's own limit if that is lower.
        </p>
      )}
      {schema && (
        <Fold title="The schema that the reply is held to">
          <pre>{JSON.stringify(schema, null, 2)}</pre>
        </Fold>
      )}
    </div>
  );
}

export function SentPrompt({ turn }: { turn: string }): VNode {
  const { value, problem } = useLoaded<Prompt>(`${roundPath(useRound().view.id)}/prompt${query({ turn })}`);
  return value ? <ExactPrompt prompt={value} /> : <Alert problem={problem} />;
}
