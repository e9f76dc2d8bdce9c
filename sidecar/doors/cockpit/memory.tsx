import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Hit, IfHeld, Passage, SourceSummary } from "../../adapters/memory/memory.js";
import type { Holders } from "../../clerk/round-list.js";
import { afterForgetting } from "../../present/removal.js";
import { erase, Problem, post, query } from "./api.js";
import { useAction, useLoaded, useTitle } from "./hooks.js";
import { Confirm, isRepeat } from "./parts/confirm.js";
import { Alert, Button, Editor } from "./parts/controls.js";
import { FilePicker } from "./parts/file-picker.js";
import { Passages } from "./round/papers.js";
import { useRemains } from "./round-rows.js";
import { counted, when } from "./words.js";

const PAGE_SIZE = 100;
/** How the source of a note that was typed here begins. */
const TYPED = "note of ";

function Search({ edition }: { edition: number }): VNode {
  const [q, setQ] = useState("");
  const { value, problem } = useLoaded<{ hits: Hit[] }>(q ? `/api/memory/search${query({ q })}` : undefined, edition);
  function search(event: Event & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    setQ(String(new FormData(event.currentTarget).get("q")).trim());
  }
  return (
    <section class="stack">
      <form class="search" onSubmit={search}>
        <input type="search" name="q" aria-label="Search the memory" placeholder="Find passages about…" />
        <button type="submit">Search</button>
      </form>
      <Alert problem={problem} />
      {value?.hits.length === 0 && <p class="empty">Nothing in memory bears on that.</p>}
      <Passages passages={value?.hits ?? []} />
    </section>
  );
}

type Remember = (text: string, source: string, ifHeld: IfHeld) => Promise<unknown>;

function EditNote({ source, remember, close }: { source: string; remember: Remember; close(): void }): VNode {
  const note = useLoaded<Passage>(`/api/memory/text${query({ source })}`);
  const { run, problem } = useAction();
  return (
    <>
      {note.value && (
        <Editor
          draft={`note ${source}`}
          label={`The text of ${source}`}
          action="Save"
          initial={note.value.text}
          onSend={(text) => run(() => remember(text, source, "replace"))}
          onClose={close}
        />
      )}
      <Alert problem={note.problem ?? problem} />
    </>
  );
}

interface SourceProps {
  summary: SourceSummary;
  remember: Remember;
  forget(): Promise<unknown>;
}

function Source({ summary: { source, passages, added, words, file }, remember, forget }: SourceProps): VNode {
  const [editing, setEditing] = useState(false);
  return (
    <li class="note stack tight">
      {editing ? <EditNote source={source} remember={remember} close={() => setEditing(false)} /> : <p>{words}</p>}
      <div class="row">
        <span class="soft">
          {[!source.startsWith(TYPED) && source, counted(passages, "passage"), when(added)].filter(Boolean).join(" · ")}
        </span>
        {!file && !editing && (
          <Button kind="link" label={`Edit ${source}`} onClick={() => setEditing(true)}>
            Edit
          </Button>
        )}
        <Confirm ask="Forget" label={`Forget ${source}`} action="Erase it for good" onConfirm={forget}>
          The chair will no longer recall it. {file && "Your own file is not touched."}
        </Confirm>
      </div>
    </li>
  );
}

function Sources({ edition, changed, remember }: { edition: number; changed(): void; remember: Remember }): VNode {
  const [q, setQ] = useState("");
  const [shown, setShown] = useState(PAGE_SIZE);
  const [notice, showRemains] = useRemains(changed);
  const { value, problem } = useLoaded<{ sources: SourceSummary[] }>(`/api/memory${query({ q })}`, edition);
  const sources = value?.sources.toSorted((one, other) => other.added.localeCompare(one.added));
  async function forget(source: string): Promise<void> {
    const holders = await erase<Holders>(`/api/memory${query({ source })}`);
    showRemains({ sentences: ["It is forgotten.", ...afterForgetting(holders)], rounds: holders.rounds });
  }
  return (
    <section class="stack">
      <h2 class="rule">{sources ? counted(sources.length, "source") : "Sources"}</h2>
      <input
        type="search"
        aria-label="Filter the notes"
        placeholder="Only those with these words"
        maxLength={500}
        value={q}
        onInput={(event) => setQ(event.currentTarget.value)}
      />
      <Alert problem={problem} />
      {notice}
      <ul class="stack">
        {sources?.slice(0, shown).map((summary) => (
          <Source key={summary.source} summary={summary} remember={remember} forget={() => forget(summary.source)} />
        ))}
      </ul>
      {sources && sources.length > shown && <Button onClick={() => setShown(shown + PAGE_SIZE)}>Show more</Button>}
    </section>
  );
}

/** A browser gives a file's name and not its folder, so only the operator knows a correction from a namesake. */
function AddFiles({ remember }: { remember: Remember }): VNode {
  const [clashes, setClashes] = useState<Passage[]>([]);
  const { run, busy, problem } = useAction();
  const add = (text: string, source: string): Promise<unknown> =>
    remember(text, source, "refuse").catch((error: unknown) => {
      if (!(error instanceof Problem) || error.code !== "conflict") throw error;
      setClashes((before) => [...before, { text, source }]);
    });
  const choice = (clash: Passage, ifHeld: IfHeld, words: string): VNode => {
    async function settle(event: MouseEvent): Promise<void> {
      if (busy || isRepeat(event) || !(await run(() => remember(clash.text, clash.source, ifHeld)))) return;
      setClashes((before) => before.filter((other) => other !== clash));
    }
    return (
      <button type="button" aria-disabled={busy} onClick={settle}>
        {words}
      </button>
    );
  };
  return (
    <>
      <FilePicker label="Remember files" onRead={({ name, text }) => add(text, name)} />
      {clashes.map((clash) => (
        <div key={clash} class="stack tight" role="alert">
          <p>Memory already has another {clash.source}. Is this a new version of it?</p>
          <div class="row">
            {choice(clash, "replace", "Replace the old one")}
            {choice(clash, "rename", "Keep both")}
          </div>
        </div>
      ))}
      <Alert problem={problem} />
    </>
  );
}

export function MemoryPage(): VNode {
  useTitle("Memory");
  const [edition, setEdition] = useState(0);
  const { run, problem } = useAction();
  const changed = (): void => setEdition((count) => count + 1);
  const [redactions, setRedactions] = useState<string[]>([]);
  const remember: Remember = (text, source, ifHeld) =>
    post<{ notice?: string }>("/api/memory", { text, source, if_held: ifHeld })
      .then(({ notice }) => notice && setRedactions((earlier) => [...earlier, notice]))
      .finally(changed);
  return (
    <div class="page stack loose">
      <div>
        <p class="eyebrow">Private: only the chair and you read it</p>
        <h1>The chair's memory</h1>
      </div>
      {redactions.length > 0 && <p role="status">{redactions.join(" ")}</p>}
      <div class="columns">
        <div class="stack loose">
          <Search edition={edition} />
          <Sources edition={edition} changed={changed} remember={remember} />
        </div>
        <div class="card stack">
          <Editor
            draft="note"
            label="A note to remember"
            action="Remember it"
            onSend={(text) => run(() => remember(text, `${TYPED}${new Date().toISOString()}`, "rename"))}
          />
          <Alert problem={problem} />
          <AddFiles remember={remember} />
          <p class="soft">To keep a whole folder up to date, use “roundtable memory add”.</p>
        </div>
      </div>
    </div>
  );
}
