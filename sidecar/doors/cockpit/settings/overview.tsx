import type { VNode } from "preact";
import type { SeatEntry, SettingsView, TableEntry } from "../../http/settings/view.js";
import { post, query } from "../api.js";
import { useAction } from "../hooks.js";
import { Alert, Button, Chip } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { Shield } from "../parts/shield.js";
import { costWords, leavingWords, useEstimate, Where } from "./facts.js";
import { Heading, SETTINGS, settingsPage } from "./form.js";
import { seatedAt } from "./table.js";

function FirstSteps({ seats }: { seats: number }): VNode {
  const isSeated = seats >= 2;
  return (
    <ol class="first-steps">
      <li class="card stack" aria-current={!isSeated && "step"}>
        <h2>Seat two models or more</h2>
        <p>
          {isSeated ? `You have ${seats}.` : seats ? "You have one. Now another." : "Use those that you already have."}
        </p>
        <a class={isSeated ? "button" : "button primary"} href={settingsPage("seat")}>
          <Icon name="plus" /> Add a seat
        </a>
      </li>
      <li class="card stack" aria-current={isSeated && "step"}>
        <h2>Make a table</h2>
        <p>Choose who sits, and see what it will cost.</p>
        {isSeated && (
          <a class="button primary" href={settingsPage("table")}>
            Make a table
          </a>
        )}
      </li>
      <li class="card stack">
        <h2>Ask a question</h2>
        <p>They answer alone, then check each other. You get one answer.</p>
      </li>
    </ol>
  );
}

function SeatRow({ view, seat }: { view: SettingsView; seat: SeatEntry }): VNode {
  const model = seat.fields.model === seat.name ? "" : String(seat.fields.model ?? "");
  return (
    <li>
      <a class="entry" href={settingsPage("seat", seat.key)}>
        <Shield view={view} seat={seat.key} />
        <span class="lines">
          <span class="row">
            <b>{seat.name}</b> <span class="soft">{model}</span>
            {seat.lacksKey && <Chip word="needs a key" tone="warn" />}
          </span>
          <Where seat={seat} />
        </span>
        <span class="soft">Edit</span>
      </a>
    </li>
  );
}

function TableCard({ view, table, makeUsual }: { view: SettingsView; table: TableEntry; makeUsual(): void }): VNode {
  const { key, name, fields, isDefault } = table;
  const seated = seatedAt(fields, view.seats);
  const { value: estimate } = useEstimate({ key, was: fields, now: fields });
  return (
    <li class="card stack">
      <div class="row">
        <h3>{name}</h3>
        {isDefault && view.tables.length > 1 && <Chip word="usual" tone="plain" />}
        {fields.memory === true && <Chip word="memory" tone="private" />}
      </div>
      <ul class="row seated">
        {seated.map((seat) => (
          <li key={seat.key}>
            <Shield view={view} seat={seat.key} /> {seat.name}
            {seat.key === fields.chair && <span class="soft"> chair</span>}
          </li>
        ))}
      </ul>
      <p class="soft">
        {leavingWords(seated)} {estimate && costWords(estimate, seated)}
      </p>
      <div class="row">
        <a class="button primary" href={`#/new${query({ table: key })}`} aria-label={`Ask ${name}`}>
          Ask
        </a>
        <a class="button" href={settingsPage("table", key)} aria-label={`Edit ${name}`}>
          Edit
        </a>
        {!isDefault && (
          <Button kind="link" label={`Make it the usual table: ${name}`} onClick={makeUsual}>
            Make it the usual table
          </Button>
        )}
      </div>
    </li>
  );
}

export function Overview({ view, notices, reload }: { view: SettingsView; notices: string[]; reload(): void }): VNode {
  const { run, problem } = useAction();
  const isFirst = view.tables.length === 0;
  const makeUsual = (key: string): Promise<boolean> =>
    run(() => post(`${SETTINGS}/table/default`, { key }).then(reload));
  const seats = (
    <ul class="seat-list">
      {view.seats.map((seat) => (
        <SeatRow key={seat.key} view={view} seat={seat} />
      ))}
    </ul>
  );
  return (
    <div class="page settings stack loose">
      <Heading eyebrow={isFirst ? "Welcome" : "A change applies to the next round"}>
        {isFirst ? "Lay your table" : "Settings"}
      </Heading>
      {[...view.notices, ...notices].map((notice) => (
        <p key={notice} class="notice warn verbatim" role="alert">
          {notice}
        </p>
      ))}
      <Alert problem={problem} />
      {isFirst && <FirstSteps seats={view.seats.length} />}
      {isFirst && view.seats.length > 0 && (
        <section class="stack">
          <h2 class="rule">Your seats</h2>
          {seats}
        </section>
      )}
      {!isFirst && (
        <div class="halves">
          <section class="stack">
            <h2 class="rule">Tables</h2>
            <ul class="stack">
              {view.tables.map((table) => (
                <TableCard key={table.key} view={view} table={table} makeUsual={() => makeUsual(table.key)} />
              ))}
            </ul>
            <a class="button" href={settingsPage("table")}>
              <Icon name="plus" /> Make a table
            </a>
          </section>
          <section class="stack">
            <h2 class="rule">Seats</h2>
            {seats}
            <a class="button" href={settingsPage("seat")}>
              <Icon name="plus" /> Add a seat
            </a>
          </section>
        </div>
      )}
      <p class="soft">
        All this is kept in <code>{view.file}</code>, which you may edit too.
      </p>
    </div>
  );
}
