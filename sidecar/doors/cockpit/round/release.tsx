import type { VNode } from "preact";
import { useDraft } from "../hooks.js";
import { Button, Editor } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { isAtRest, useRound } from "./context.js";

/** Makes a private text public, once the operator has read it over and cut what they like. */
export function Release({ what, text }: { what: string; text: string }): VNode | null {
  const { view, send } = useRound();
  const draft = `${view.id} release ${what}`;
  const [editing, setEditing] = useDraft(`${draft} open`, false);
  if (!isAtRest(view) && view.status !== "preflight") return null;
  return editing ? (
    <Editor
      draft={draft}
      label="What the other seats may read. Cut anything that must stay private: a release cannot be taken back."
      action="Release this text"
      initial={text}
      onSend={(edited) => send({ type: "release", what, text: edited })}
      onClose={() => setEditing(false)}
    />
  ) : (
    <div class="row">
      <Button onClick={() => setEditing(true)}>
        <Icon name="lock" /> Release…
      </Button>
    </div>
  );
}
