import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { RoundList } from "../../clerk/round-list.js";
import { erase, query } from "./api.js";
import { useLoaded, useNow, useTitle } from "./hooks.js";
import { Confirm } from "./parts/confirm.js";
import { Alert, Button } from "./parts/controls.js";
import { Logo } from "./parts/mark.js";
import { RoundRows, remainsOf, useRemains } from "./round-rows.js";
import { counted } from "./words.js";

const PAGE_SIZE = 30;
const REFRESH_MS = 5000;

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

/** The address holds the search, so that Back from a found round returns to it. */
const searchInAddress = (): string => new URLSearchParams(location.hash.split("?")[1]).get("q") ?? "";

export function RoundsPage(): VNode {
  useTitle("Your rounds");
  const [offset, setOffset] = useState(0);
  const [changes, setChanges] = useState(0);
  const [typed, setTyped] = useState(searchInAddress);
  const [notice, showRemains] = useRemains(() => setChanges((count) => count + 1));
  const edition = `${Math.floor(useNow(REFRESH_MS) / REFRESH_MS)} ${changes}`;
  const path = `/api/rounds${query({ q: typed, offset: String(offset), limit: String(PAGE_SIZE) })}`;
  const { value: list, problem } = useLoaded<RoundList>(path, edition);
  useEffect(() => {
    const follow = (): void => setTyped(searchInAddress());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  useEffect(() => {
    if (list?.rounds.length === 0) setOffset(0);
  }, [list]);
  function search(words: string): void {
    history.replaceState(null, "", words ? `#/${query({ q: words })}` : "#/");
    setTyped(words);
    setOffset(0);
  }
  async function clearUnsent(): Promise<void> {
    const { removed } = await erase<{ removed: string[] }>("/api/rounds?only=unsent");
    showRemains({ sentences: [`Removed ${counted(removed.length, "unsent round")}.`], rounds: [] });
  }
  return (
    <div class="page stack loose">
      <div class="page-head">
        <div>
          <p class="eyebrow" role="status">
            {list && counted(list.total, "round")}
          </p>
          <h1>Your rounds</h1>
        </div>
        <input
          type="search"
          aria-label="Search the rounds"
          placeholder="Search for any word"
          maxLength={500}
          value={typed}
          onInput={(event) => search(event.currentTarget.value)}
        />
      </div>
      <Alert problem={problem} />
      {notice}
      {list && list.unsent > 0 && !typed && (
        <div class="row">
          <Confirm
            ask={`Clear ${counted(list.unsent, "unsent round")}`}
            action="Clear for good"
            onConfirm={clearUnsent}
          >
            Every round that never got past its preflight is erased, with its attached files.
          </Confirm>
        </div>
      )}
      {list?.total === 0 && (typed ? <p class="empty">No round holds those words.</p> : <Welcome />)}
      <RoundRows rounds={list?.rounds ?? []} onRemoved={(removal) => showRemains(remainsOf(removal))} />
      {list && list.unsearched > 0 && (
        <p class="soft">{counted(list.unsearched, "round")} in the vault could not be searched.</p>
      )}
      {list && list.total > PAGE_SIZE && (
        <div class="row">
          <Button off={offset === 0} onClick={() => setOffset(offset - PAGE_SIZE)}>
            Newer
          </Button>
          <Button off={offset + PAGE_SIZE >= list.total} onClick={() => setOffset(offset + PAGE_SIZE)}>
            Older
          </Button>
          <span class="soft">From number {offset + 1}</span>
        </div>
      )}
    </div>
  );
}
