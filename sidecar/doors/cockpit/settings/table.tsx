import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../../../base/limits.js";
import type { Fields } from "../../../config/edit.js";
import type { SeatEntry, SettingsView, TableEntry } from "../../http/settings/view.js";
import { query } from "../api.js";
import { Check, Fold } from "../parts/controls.js";
import { Shield } from "../parts/shield.js";
import { BudgetFields, budgetOf, type TypedBudget } from "../round/budget.js";
import { costWords, leavingWords, useEstimate, Where } from "./facts.js";
import { BACK, type Editing, EntryForm, Heading, Input, Select, settingsPage, useEntry } from "./form.js";

const DEPTHS: [string, string][] = [
  ["", "The usual"],
  ["quick", "Quick: they answer, and one merges"],
  ["full", "Full: they review, merge and check"],
  ["classic", "Classic: they review, the chair sums up"],
];

/** The chair first. */
export function seatedAt({ chair, seats = [] }: Fields, all: readonly SeatEntry[]): SeatEntry[] {
  return [...new Set([chair, ...(seats as string[])])].flatMap((key) => all.find((seat) => seat.key === key) ?? []);
}

/** A first table seats everyone, with a local chair if there is one. */
function blankTable({ seats, tables }: SettingsView): Fields {
  if (tables.length > 0) return { seats: [] };
  const chair = (seats.find(({ local }) => local) ?? seats[0])?.key;
  const others = seats.map(({ key }) => key).filter((key) => key !== chair);
  return { name: "Round Table", chair, seats: others.slice(0, LIMITS.seats - 1) };
}

function Seating({ entry, set, text, view }: Editing & { view: SettingsView }): VNode {
  const seated = seatedAt(entry.now, view.seats);
  const keys = seated.map(({ key }) => key);
  const chair = seated.find(({ key }) => key === entry.now.chair);
  const hasMemory = entry.now.memory === true;
  const options = (seats: SeatEntry[]): [string, string][] => seats.map(({ key, name }) => [key, name]);

  /** Keeps the choices that rest on others true: only a local chair has memory, and then it is not the writer. */
  function arrange(all: string[], head: string | undefined, wantsMemory = hasMemory): void {
    const memory = wantsMemory && view.seats.some(({ key, local }) => key === head && local);
    const canWrite = all.includes(text("writer")) && !(memory && text("writer") === head);
    const seats = all.filter((key) => key !== head);
    set({ chair: head, seats, ...(memory !== hasMemory && { memory }), ...(!canWrite && { writer: undefined }) });
  }
  function tick(seat: SeatEntry, sits: boolean): void {
    const all = sits ? [...keys, seat.key] : keys.filter((key) => key !== seat.key);
    const needsChair = chair ? !all.includes(chair.key) : keys.length === 0;
    arrange(all, needsChair ? all[0] : chair?.key);
  }
  return (
    <>
      <fieldset class="stack tight">
        <legend>Who sits</legend>
        {view.seats.map((seat) => (
          <Check key={seat.key} checked={keys.includes(seat.key)} onChange={(sits) => tick(seat, sits)}>
            <span class="entry">
              <Shield view={view} seat={seat.key} />
              <span class="lines">
                <b>{seat.name}</b> <Where seat={seat} />
              </span>
            </span>
          </Check>
        ))}
      </fieldset>
      <div class="pairs">
        <Select
          label="Chair"
          hint="It alone may read your notes."
          value={text("chair")}
          options={[...options(seated), ["", "No chair"]]}
          onChange={(head) => arrange(keys, head || undefined)}
        />
        <Select
          label="Writer"
          hint="It writes the one answer."
          value={text("writer")}
          options={[["", "The best-supported seat"], ...options(seated.filter((seat) => !hasMemory || seat !== chair))]}
          onChange={(writer) => set({ writer: writer || undefined })}
        />
      </div>
      {chair?.local || hasMemory ? (
        <Check checked={hasMemory} onChange={(memory) => arrange(keys, chair?.key, memory)}>
          The chair recalls my notes. No other seat sees them, or what it then says.
        </Check>
      ) : (
        <p class="soft">Only a chair that stays on your machines can recall your notes.</p>
      )}
    </>
  );
}

interface TableProps {
  view: SettingsView;
  saved?: TableEntry;
  onNotices(notices: string[]): void;
}

export function TableForm({ view, saved, onNotices }: TableProps): VNode {
  const editing = useEntry(saved, blankTable(view));
  const { entry, set, text } = editing;
  const [budget, setBudget] = useState<TypedBudget>(() =>
    Object.fromEntries(Object.entries(entry.now.budget ?? {}).map(([limit, value]) => [limit, String(value ?? "")])),
  );
  const seated = seatedAt(entry.now, view.seats);
  const estimate = useEstimate(seated.length >= 2 ? entry : undefined);
  function changeBudget(typed: TypedBudget): void {
    setBudget(typed);
    set({ budget: Object.values(typed).some(Boolean) ? budgetOf(typed) : undefined });
  }
  function next({ key, notices = [] }: { key: string; notices?: string[] }): string {
    onNotices(notices);
    return view.tables.length === 0 && notices.length === 0 ? `#/new${query({ table: key })}` : settingsPage();
  }
  return (
    <div class="page narrow settings stack loose">
      <Heading eyebrow={BACK}>{saved?.name ?? "A new table"}</Heading>
      <EntryForm noun="table" entry={entry} onSaved={next}>
        <div class="card stack">
          <Input
            label="Name"
            required={!saved}
            placeholder={saved?.name}
            value={text("name")}
            onInput={(name) => set({ name: name || undefined })}
          />
          <Seating {...editing} view={view} />
          <Select
            label="Depth"
            value={text("depth")}
            options={DEPTHS}
            onChange={(depth) => set({ depth: depth || undefined })}
          />
          <Fold title="Budget for one round">
            <p class="soft">A round halts, and asks you, before it would pass a limit. Empty means none.</p>
            <BudgetFields typed={budget} onChange={changeBudget} />
          </Fold>
          <p class="notice" role="status">
            {seated.length < 2 ? "Tick at least two seats." : leavingWords(seated)}{" "}
            {estimate.value ? costWords(estimate.value, seated) : estimate.problem}
          </p>
        </div>
      </EntryForm>
    </div>
  );
}
