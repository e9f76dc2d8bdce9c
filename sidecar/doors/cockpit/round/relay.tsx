import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { nameOf } from "../../../present/labels.js";
import type { TurnView } from "../../../present/view.js";
import { Button, Editor, Fold } from "../parts/controls.js";
import { when } from "../words.js";
import { useRound } from "./context.js";
import { ExactPrompt } from "./prompt.js";

/** A turn that the operator carries by hand: the prompt goes out by the clipboard, and the answer comes back by it. */
export function Relay({ turn: { turn, seat, prompt = { messages: [] }, relay } }: { turn: TurnView }): VNode {
  const { view, send } = useRound();
  const [copying, setCopying] = useState("");
  const name = nameOf(view, seat);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(prompt.messages.map(({ content }) => content).join("\n\n"));
      setCopying("Copied. Paste it into a fresh chat.");
    } catch {
      setCopying("The browser refused. Open the exact prompt, and copy it from there.");
    }
  }
  return (
    <section class="card call stack">
      <h2>Relay for {name}</h2>
      <p>{relay?.message}</p>
      <div class="row">
        <Button onClick={copy}>Copy the prompt</Button>
        <span class="soft" role="status">
          {copying}
        </span>
      </div>
      <Fold title="Exact prompt">
        <ExactPrompt prompt={prompt} />
      </Fold>
      <Editor
        draft={`${view.id} ${turn}`}
        label={`The answer of ${name}`}
        action="Hand in the answer"
        onSend={(text) => send({ type: "speak", seat, text })}
      />
      <p class="soft">The round goes on without it at {when(relay?.due)}.</p>
    </section>
  );
}
