import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Hit, SourceSummary } from "../../adapters/memory/memory.js";
import { post, query, request } from "./api.js";
import { useAction, useLoaded, useTitle } from "./hooks.js";
import { Alert, Button, Editor } from "./parts/controls.js";
import { FilePicker } from "./parts/file-picker.js";
import { Passages } from "./round/papers.js";
import { counted, when } from "./words.js";

const SOURCES_SHOWN = 100;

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
        <input type="search" name="q" aria-label="Search the memory" placeholder="What would the chair recall about…" />
        <button type="submit">Search</button>
      </form>
      <Alert problem={problem} />
      {value?.hits.length === 0 && <p class="empty">Nothing in memory bears on that.</p>}
      <Passages passages={value?.hits ?? []} />
    </section>
  );
}

function Source({ summary: { source, passages, added }, forget }: { summary: SourceSummary; forget(): void }): VNode {
  const [asking, setAsking] = useState(false);
  return (
    <li class="row">
      <b>{source}</b>
      <span class="soft">
        {counted(passages, "passage")} · {when(added)}
      </span>
      <span class="row end">
        <Button kind="link" label={asking ? `Keep ${source}` : `Forget ${source}`} onClick={() => setAsking(!asking)}>
          {asking ? "Keep" : "Forget"}
        </Button>
        {asking && (
          <Button kind="danger" onClick={forget}>
            Erase it for good
          </Button>
        )}
      </span>
    </li>
  );
}

export function MemoryPage(): VNode {
  useTitle("Memory");
  const [edition, setEdition] = useState(0);
  const { run, problem } = useAction();
  const listing = useLoaded<{ sources: SourceSummary[] }>("/api/memory", edition);
  const sources = listing.value?.sources.toSorted((one, other) => other.added.localeCompare(one.added));
  const changed = (): void => setEdition((count) => count + 1);
  const remember = (text: string, source: string): Promise<unknown> =>
    post("/api/memory", { text, source }).finally(changed);
  const forget = (source: string): Promise<unknown> =>
    request(`/api/memory${query({ source })}`, { method: "DELETE" }).finally(changed);
  return (
    <div class="page stack loose">
      <div>
        <p class="eyebrow">Private: only the chair and you read it</p>
        <h1>The chair's memory</h1>
      </div>
      <div class="columns">
        <div class="stack loose">
          <Search edition={edition} />
          <section class="stack">
            <h2 class="rule">{sources ? counted(sources.length, "source") : "Sources"}</h2>
            <Alert problem={listing.problem} />
            <ul class="stack tight">
              {sources?.slice(0, SOURCES_SHOWN).map((summary) => (
                <Source key={summary.source} summary={summary} forget={() => run(() => forget(summary.source))} />
              ))}
            </ul>
            {sources && sources.length > SOURCES_SHOWN && (
              <p class="soft">These are the newest. “roundtable memory list” shows them all.</p>
            )}
          </section>
        </div>
        <div class="card stack">
          <Editor
            draft="note"
            label="A note to remember"
            action="Remember it"
            onSend={(text) => run(() => remember(text, `note of ${new Date().toISOString()}`))}
          />
          <Alert problem={problem} />
          <FilePicker label="Remember files" onRead={({ name, text }) => remember(text, name)} />
          <p class="soft">To keep a whole folder up to date, use “roundtable memory add”.</p>
        </div>
      </div>
    </div>
  );
}
