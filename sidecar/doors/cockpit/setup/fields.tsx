import type { VNode } from "preact";
import { capital, PROCEDURE_NAMES } from "../../../present/labels.js";
import type { ProcedureName } from "../../../protocol/setup.js";
import type { Tables } from "../../http/routes/tables.js";
import { Button, Check } from "../parts/controls.js";
import { counted } from "../words.js";
import { type Draft, hasChair, hasDepth, type TableChoice } from "./draft.js";

export interface Editing {
  draft: Draft;
  change(fields: Partial<Draft>): void;
}

const PROCEDURES: Record<ProcedureName, { does: string; asks: string }> = {
  round: { does: "Each answers alone, then all review", asks: "What shall the table consider?" },
  parley: { does: "Seats talk in strict turns", asks: "What shall they talk about?" },
  mentor: { does: "One question to one seat", asks: "What do you want advice on?" },
  review: {
    does: "A long text, chapter by chapter",
    asks: "What should they look for? Left empty: errors of fact, logic and continuity.",
  },
  preparation: { does: "A rough request made a summons", asks: "What is your rough request?" },
};

const DEPTHS = [
  [undefined, "The table’s usual"],
  ["quick", "Quick: no review"],
  ["full", "Full: reviewed and checked"],
  ["classic", "Classic: the chair sums up"],
] as const;

export function ProcedureField({ draft, change }: Editing): VNode {
  return (
    <fieldset class="procedures">
      <legend>Procedure</legend>
      {(Object.keys(PROCEDURES) as ProcedureName[]).map((procedure) => (
        <label key={procedure} class="option">
          <input
            type="radio"
            name="procedure"
            checked={procedure === draft.procedure}
            onChange={() => change({ procedure, seats: undefined })}
          />
          <b>{PROCEDURE_NAMES[procedure]}</b> <span class="soft">{PROCEDURES[procedure].does}</span>
        </label>
      ))}
    </fieldset>
  );
}

export function AgendaFields({ draft, change }: Editing): VNode {
  const area = (field: "options" | "deliverable", label: string): VNode => (
    <label class="field">
      {label}
      <textarea
        rows={2}
        required={field === "options"}
        value={draft[field]}
        onInput={(event) => change({ [field]: event.currentTarget.value })}
      />
    </label>
  );
  return (
    <>
      <label class="field">
        Agenda
        <textarea
          class="question"
          rows={4}
          required={draft.procedure !== "review" && !draft.from}
          placeholder={draft.from ? "Left empty, the earlier question is put again." : PROCEDURES[draft.procedure].asks}
          value={draft.agenda}
          onInput={(event) => change({ agenda: event.currentTarget.value })}
        />
      </label>
      {hasChair(draft) && (
        <fieldset class="row">
          <legend>Put it as</legend>
          {(["question", "motion", "ballot"] as const).map((form) => (
            <label key={form} class="option pill">
              <input type="radio" name="form" checked={form === draft.form} onChange={() => change({ form })} />
              {capital(form)}
            </label>
          ))}
        </fieldset>
      )}
      {hasDepth(draft) && (
        <fieldset class="row">
          <legend>Depth</legend>
          {DEPTHS.map(([depth, words]) => (
            <label key={words} class="option pill">
              <input type="radio" name="depth" checked={depth === draft.depth} onChange={() => change({ depth })} />
              {words}
            </label>
          ))}
        </fieldset>
      )}
      {hasChair(draft) && draft.form === "ballot" && area("options", "The options, one to a line")}
      {draft.procedure === "parley" &&
        area("deliverable", "A deliverable for one seat to draft at the end, if you like")}
    </>
  );
}

export function FileList({ draft, change }: Editing): VNode {
  return (
    <ul class="stack tight">
      {draft.files.map((file, index) => (
        <li key={index} class="row">
          <b>{file.name}</b>{" "}
          <span class="soft">{file.data ? "picture" : counted(file.text?.length ?? 0, "character")}</span>
          <span class="row end">
            {(hasChair(draft) || file.chair_only) && (
              <Check
                checked={Boolean(file.chair_only)}
                onChange={(on) => change({ files: draft.files.with(index, { ...file, chair_only: on }) })}
              >
                Chair only
              </Check>
            )}
            <Button
              kind="link"
              label={`Remove ${file.name}`}
              onClick={() => change({ files: draft.files.toSpliced(index, 1) })}
            >
              Remove
            </Button>
          </span>
        </li>
      ))}
    </ul>
  );
}

export function SeatsField({
  draft,
  change,
  table,
  seats,
}: Editing & { table: TableChoice; seats: Tables["seats"] }): VNode {
  const one = draft.procedure === "mentor";
  const chair = one || draft.procedure === "parley" ? undefined : table.chair;
  const usual = one ? [] : [...(draft.procedure === "parley" && table.chair ? [table.chair] : []), ...table.seats];
  const chosen = draft.seats ?? usual;
  if (draft.procedure === "preparation")
    return <p class="soft">The chair prepares it, with the table's bridge seat if there is one.</p>;
  const toggle = (key: string, on: boolean): void =>
    change({ seats: one ? [key] : on ? [...chosen, key] : chosen.filter((other) => other !== key) });
  return (
    <fieldset class="seat-options">
      <legend>{one ? "The mentor (left alone, your usual one)" : "Seats"}</legend>
      {seats.map(({ key, name, kind }) => (
        <label key={key} class="check">
          <input
            {...(one ? { type: "radio", name: "mentor" } : { type: "checkbox" })}
            checked={key === chair || chosen.includes(key)}
            disabled={key === chair}
            onChange={(event) => toggle(key, event.currentTarget.checked)}
          />
          <span>
            {name} <span class="soft">{key === chair ? "chair" : kind}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
