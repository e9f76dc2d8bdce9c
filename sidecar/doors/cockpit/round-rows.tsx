import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Removal } from "../../clerk/removal.js";
import type { ListedRound } from "../../clerk/round-list.js";
import { capital, PROCEDURE_NAMES, STATUS_WORDS } from "../../present/labels.js";
import { afterRemoval, REMOVAL_WARNING } from "../../present/removal.js";
import { erase, roundPath } from "./api.js";
import { useDraft } from "./hooks.js";
import { Confirm } from "./parts/confirm.js";
import { Chip } from "./parts/controls.js";
import { Icon } from "./parts/icon.js";
import { goTo, roundPage } from "./route.js";
import { when } from "./words.js";

const wordFor = (words: Record<string, string>, key: string): string => words[key] ?? capital(key);

type OnRemoved = (removal: Removal) => void;

function Row({ round, onRemoved }: { round: ListedRound; onRemoved: OnRemoved }): VNode {
  const { id, title, vault, opened, procedure, table, status, outcome } = round;
  // STOPPED would suggest that a closed round can go on.
  const over = status === "ended" || status === "halted" || (status === "closed" && outcome !== "STOPPED");
  const name = title || (vault ? `Round ${id}, in the vault` : `Round ${id}`);
  return (
    <li>
      <a href={roundPage(id)}>
        <span class="title">
          {vault && <Icon name="lock" />} {name}
        </span>
        <span class="soft">
          {[wordFor(PROCEDURE_NAMES, procedure), table, when(opened)].filter(Boolean).join(" · ")}
        </span>
        {over && outcome ? <Chip word={outcome} /> : <Chip word={status}>{wordFor(STATUS_WORDS, status)}</Chip>}
      </a>
      <Confirm
        ask="Remove"
        label={`Remove ${name}`}
        action="Remove it for good"
        onConfirm={() => erase<Removal>(roundPath(id)).then(onRemoved)}
      >
        {REMOVAL_WARNING}
      </Confirm>
    </li>
  );
}

export const RoundRows = ({ rounds, onRemoved }: { rounds: readonly ListedRound[]; onRemoved: OnRemoved }): VNode => (
  <ul class="rounds">
    {rounds.map((round) => (
      <Row key={round.id} round={round} onRemoved={onRemoved} />
    ))}
  </ul>
);

/** What was erased, and the rounds that still hold some of it. */
export interface Remains {
  sentences: string[];
  rounds: ListedRound[];
}

export const remainsOf = (removal: Removal): Remains => ({ sentences: afterRemoval(removal), rounds: removal.rounds });

const REMAINS = "remains";

/** For a round's own page, which is gone afterwards: the list of rounds says what remains. */
export function RemoveRound({ id }: { id: string }): VNode {
  const [, setRemains] = useDraft<Remains | undefined>(REMAINS, undefined);
  async function remove(): Promise<void> {
    setRemains(remainsOf(await erase<Removal>(roundPath(id))));
    goTo("#/");
  }
  return (
    <div class="row">
      <Confirm ask="Remove this round" action="Remove it for good" onConfirm={remove}>
        {REMOVAL_WARNING}
      </Confirm>
    </div>
  );
}

/** Shows the last erasure, with the offer to remove each round that it left. */
export function useRemains(onChange: () => void): [VNode | undefined, (remains: Remains) => void] {
  const [remains, setRemains] = useDraft<Remains | undefined>(REMAINS, undefined);
  useEffect(() => () => setRemains(undefined), []);
  function show(next: Remains): void {
    setRemains(next);
    onChange();
  }
  function removed(removal: Removal): void {
    const known = [...(remains?.rounds ?? []), ...removal.rounds].filter(({ id }) => id !== removal.removed);
    const rounds = [...new Map(known.map((round) => [round.id, round])).values()];
    const sentences = afterRemoval({ ...removal, rounds: [] });
    show({
      sentences: rounds.length > 0 ? [...sentences, "These still hold some of what you erased:"] : sentences,
      rounds,
    });
  }
  const notice = remains && (
    // It may be far from the button that was pressed, which is gone, so it takes the focus.
    <section key={remains} class="card stack tight" aria-label="What was erased" tabIndex={-1} ref={focusOnce}>
      <p role="status">{remains.sentences.join(" ")}</p>
      {remains.rounds.length > 0 && <RoundRows rounds={remains.rounds} onRemoved={removed} />}
    </section>
  );
  return [notice, show];
}

const focusOnce = (element: HTMLElement | null): void => element?.focus();
