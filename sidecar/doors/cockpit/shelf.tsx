import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Shelf, ShelfEntry } from "../../clerk/shelf.js";
import { query } from "./api.js";
import { useLoaded, useNow, useTitle } from "./hooks.js";
import { Alert, Button, Chip } from "./parts/controls.js";
import { Icon } from "./parts/icon.js";
import { Logo } from "./parts/mark.js";
import { roundPage } from "./route.js";
import { capital, counted, PROCEDURE_NAMES, STATUS_WORDS, when } from "./words.js";

const PAGE_SIZE = 30;
const REFRESH_MS = 5000;

const wordFor = (words: Record<string, string>, key: string): string => words[key] ?? capital(key);

function Row({ round: { id, title, vault, opened, procedure, table, status, outcome } }: { round: ShelfEntry }): VNode {
  // STOPPED would suggest that a closed round can go on.
  const over = status === "ended" || status === "halted" || (status === "closed" && outcome !== "STOPPED");
  return (
    <li>
      <a href={roundPage(id)}>
        <span class="title">
          {vault && <Icon name="lock" />} {title || (vault ? `Round ${id}, in the vault` : `Round ${id}`)}
        </span>
        <span class="soft">
          {[wordFor(PROCEDURE_NAMES, procedure), table, when(opened)].filter(Boolean).join(" · ")}
        </span>
        {over && outcome ? <Chip word={outcome} /> : <Chip word={status}>{wordFor(STATUS_WORDS, status)}</Chip>}
      </a>
    </li>
  );
}

function Welcome(): VNode {
  return (
    <div class="welcome stack">
      <Logo />
      <h2>The table is laid</h2>
      <p>Put one question to several models. See where they agree, where they do not, and what each one saw.</p>
      <a class="button primary large" href="#/new">
        Convene your first round
      </a>
    </div>
  );
}

export function ShelfPage(): VNode {
  useTitle("The shelf");
  const [q, setQ] = useState("");
  const [offset, setOffset] = useState(0);
  const edition = Math.floor(useNow(REFRESH_MS) / REFRESH_MS);
  const path = `/api/rounds${query({ q, offset: String(offset), limit: String(PAGE_SIZE) })}`;
  const { value: shelf, problem } = useLoaded<Shelf>(path, edition);
  function search(words: string): void {
    setQ(words);
    setOffset(0);
  }
  return (
    <div class="page stack loose">
      <div class="page-head">
        <div>
          <p class="eyebrow" role="status">
            {shelf && counted(shelf.total, "round")}
          </p>
          <h1>The shelf</h1>
        </div>
        <input
          type="search"
          aria-label="Search the rounds"
          placeholder="Search questions, answers and outcomes"
          maxLength={500}
          value={q}
          onInput={(event) => search(event.currentTarget.value)}
        />
      </div>
      <Alert problem={problem} />
      {shelf?.total === 0 && (q ? <p class="empty">No round holds those words.</p> : <Welcome />)}
      <ul class="shelf">
        {shelf?.rounds.map((round) => (
          <Row key={round.id} round={round} />
        ))}
      </ul>
      {shelf && shelf.total > PAGE_SIZE && (
        <div class="row">
          <Button off={offset === 0} onClick={() => setOffset(offset - PAGE_SIZE)}>
            Newer
          </Button>
          <Button off={offset + PAGE_SIZE >= shelf.total} onClick={() => setOffset(offset + PAGE_SIZE)}>
            Older
          </Button>
          <span class="soft">From number {offset + 1}</span>
        </div>
      )}
    </div>
  );
}
