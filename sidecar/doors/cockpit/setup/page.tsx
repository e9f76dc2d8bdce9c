import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { RoundView } from "../../../present/view.js";
import { fullTurn } from "../../../protocol/full-turn.js";
import type { Tables } from "../../http/routes/tables.js";
import { post } from "../api.js";
import { useAction, useLoaded, useTitle } from "../hooks.js";
import { Alert, Check, Fold } from "../parts/controls.js";
import { FilePicker } from "../parts/file-picker.js";
import { BudgetFields, budgetOf } from "../round/budget.js";
import { goTo, roundPage } from "../route.js";
import { convened, type Draft, draftAt, requestOf, type TableChoice, unsent } from "./draft.js";
import { AgendaFields, type Editing, FileList, ProcedureField, SeatsField } from "./fields.js";

function firstDraft(table: TableChoice, fields: URLSearchParams): Draft {
  const thread = { follows: fields.get("follows") ?? undefined, from: fields.get("from") ?? undefined };
  const draft = convened.get(fields.get("change") ?? "") ?? { ...draftAt(table), ...thread };
  const first: Draft = fields.get("procedure") === "review" ? { ...draft, procedure: "review" } : draft;
  return unsent.get(String(fields)) ?? convened.get(history.state?.convened) ?? first;
}

function TableFields({ draft, change, table, config }: Editing & { table: TableChoice; config: Tables }): VNode {
  const cap = fullTurn({ ...table.budget, ...budgetOf(draft.budget) });
  function choose(key: string): void {
    const { procedure, step } = config.tables.find((each) => each.key === key) ?? table;
    change({ table: key, seats: undefined, step, ...(draft.procedure === table.procedure ? { procedure } : {}) });
  }
  return (
    <>
      <label class="field">
        Table
        <select value={draft.table} onChange={(event) => choose(event.currentTarget.value)}>
          {config.tables.map(({ key, name }) => (
            <option key={key} value={key}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {table.description && <p class="soft">{table.description}</p>}
      <SeatsField draft={draft} change={change} table={table} seats={config.seats} />
      {draft.procedure === "round" && (
        <Check checked={draft.takeSeat} onChange={(takeSeat) => change({ takeSeat })}>
          I take a seat
        </Check>
      )}
      <Check checked={draft.step} onChange={(step) => change({ step })}>
        Step mode: show me every prompt first
      </Check>
      <Fold title="Budget, the same for every seat">
        <BudgetFields typed={draft.budget} usual={table.budget} onChange={(budget) => change({ budget })} />
      </Fold>
      {cap !== undefined && <p class="soft">Each reply is cut at {cap} tokens. “Tokens a turn” changes that.</p>}
    </>
  );
}

function Form({ config, usual, fields }: { config: Tables; usual: TableChoice; fields: URLSearchParams }): VNode {
  const [draft, setDraft] = useState(() => firstDraft(usual, fields));
  useLayoutEffect(() => {
    if (draft !== convened.get(history.state?.convened)) unsent.set(String(fields), draft);
  }, [draft]);
  const [reading, setReading] = useState(false);
  const { run, busy, problem } = useAction();
  const editing = { draft, change: (changed: Partial<Draft>) => setDraft((before) => ({ ...before, ...changed })) };
  const earlier = draft.follows ?? draft.from;
  async function convene(): Promise<void> {
    const { id } = await post<RoundView>("/api/rounds", requestOf(draft));
    convened.set(id, draft);
    unsent.delete(String(fields));
    // Back from the preflight comes to this entry, and finds the form as it was. "New round" makes another.
    history.replaceState({ convened: id }, "");
    goTo(roundPage(id));
  }
  function submit(event: Event): void {
    event.preventDefault();
    if (!busy && !reading) void run(convene);
  }
  return (
    <form class="page stack loose" onSubmit={submit}>
      <div>
        <p class="eyebrow">Nothing is sent until you have read the preflight</p>
        <h1>Convene the table</h1>
      </div>
      {earlier && (
        <p class="notice">
          This goes on from <a href={roundPage(earlier)}>an earlier round</a>, whose question and public decree the
          seats will get. <a href="#/new">Start a new topic instead</a>
        </p>
      )}
      <ProcedureField {...editing} />
      <div class="columns">
        <div class="stack">
          <AgendaFields {...editing} />
          <FilePicker
            label="Attach files"
            onBusy={setReading}
            takesPictures
            onRead={(file) => setDraft((before) => ({ ...before, files: [...before.files, file] }))}
          />
          <FileList {...editing} />
        </div>
        <div class="card stack">
          <TableFields
            {...editing}
            config={config}
            table={config.tables.find(({ key }) => key === draft.table) ?? usual}
          />
          <Alert problem={problem} />
          <button type="submit" class="primary large" aria-disabled={busy || reading}>
            {busy ? "Preparing the preflight…" : "See the preflight"}
          </button>
        </div>
      </div>
    </form>
  );
}

export function SetupPage({ fields }: { fields: URLSearchParams }): VNode {
  useTitle("New round");
  const { value: config, problem } = useLoaded<Tables>("/api/tables");
  const usual =
    config?.tables.find(({ key }) => key === fields.get("table")) ??
    config?.tables.find(({ key }) => key === config.default_table);
  if (config && usual) return <Form config={config} usual={usual} fields={fields} />;
  return (
    <div class="page">
      <Alert problem={problem} />
      {config && (
        <p class="notice">
          There is no table to ask yet. <a href="#/settings">Lay one in Settings</a>.
        </p>
      )}
    </div>
  );
}
