import type { VNode } from "preact";
import type { Change } from "../../../present/publish.js";
import { query } from "../api.js";
import { useDraft, useLoaded } from "../hooks.js";
import { Alert, Check } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { counted } from "../words.js";
import { useRound } from "./context.js";

const MOST_SHOWN = 200;

const exportPath = (id: string): string => `/cockpit/rounds/${encodeURIComponent(id)}/export`;

function Preview(): VNode {
  const { view } = useRound();
  const { value: changes, problem } = useLoaded<Change[]>(`${exportPath(view.id)}/changes`, view.status);
  if (problem) return <Alert problem={problem} />;
  if (!changes) return <p class="soft">Looking for what to leave out…</p>;
  if (changes.length === 0) return <p class="soft">No path, address or user name was found in the public text.</p>;
  return (
    <details open={changes.length <= 10}>
      <summary>{counted(changes.length, "thing")} will be replaced</summary>
      <ul>
        {changes.slice(0, MOST_SHOWN).map(({ was, now }) => (
          <li key={was}>
            <code>{was}</code> becomes <code>{now}</code>
          </li>
        ))}
        {changes.length > MOST_SHOWN && <li>and {changes.length - MOST_SHOWN} more</li>}
      </ul>
    </details>
  );
}

/** The public version unless the operator asks, for this round, for the other. */
export function Export(): VNode {
  const { id } = useRound().view;
  const [forAll, setForAll] = useDraft(`export/${id}`, true);
  const link = (format: string, words: string): VNode => (
    <a class="button" download href={exportPath(id) + query({ format, audience: forAll ? "public" : "operator" })}>
      <Icon name="download" /> {words}
    </a>
  );
  return (
    <section class="stack">
      <h2 class="rule">Export</h2>
      <Check checked={forAll} onChange={setForAll}>
        Fit to publish: no private text, secret, path or user name
      </Check>
      {forAll ? <Preview /> : <p class="soft">The file will hold everything, private text too. Keep it to yourself.</p>}
      <div class="row">
        {link("html", "One HTML file")}
        {link("md", "Markdown")}
      </div>
    </section>
  );
}
