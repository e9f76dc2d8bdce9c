import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Tables } from "../../http/routes/tables.js";
import type { SettingsView } from "../../http/settings/view.js";
import { get } from "../api.js";
import { useDraft, useLoaded, useTitle } from "../hooks.js";
import { Alert } from "../parts/controls.js";
import type { Route } from "../route.js";
import { BACK, Heading, SETTINGS, settingsPage } from "./form.js";
import { Overview } from "./overview.js";
import { Providers } from "./providers.js";
import { SeatForm } from "./seat.js";
import { TableForm } from "./table.js";

const LOOK_MS = 3000;

/** A visit that names no page starts with the settings, while there is no table to ask. */
export function useFirstVisit(): void {
  useEffect(() => {
    get<Tables>("/api/tables").then(
      ({ tables }) => tables.length === 0 && !location.hash && location.replace(settingsPage()),
      () => undefined,
    );
  }, []);
}

export function SettingsPage({ parts: [, section, key], fields }: Route): VNode {
  useTitle("Settings");
  const [edition, setEdition] = useState(0);
  const reload = (): void => setEdition((count) => count + 1);
  const { value: view, problem } = useLoaded<SettingsView>(SETTINGS, edition);
  const [notices, setNotices] = useDraft<string[]>("settings notices", []);
  // The overview follows the file. A form keeps what it read, so that a clash is seen when it saves.
  useEffect(() => {
    if (section) return setNotices(undefined);
    const timer = setInterval(reload, LOOK_MS);
    return () => clearInterval(timer);
  }, []);

  if (!view)
    return (
      <div class="page">
        <Alert problem={problem} />
      </div>
    );
  if (!section) return <Overview view={view} notices={notices} reload={reload} />;
  const seat = view.seats.find((each) => each.key === key);
  const table = view.tables.find((each) => each.key === key);
  const provider = view.providers.find(({ name }) => name === fields.get("provider"));
  if (section === "seat" && (seat || provider)) return <SeatForm saved={seat} provider={seat ? undefined : provider} />;
  if (section === "seat" && !key) return <Providers providers={view.providers} />;
  if (section === "table" && (table || !key)) return <TableForm view={view} saved={table} onNotices={setNotices} />;
  return (
    <div class="page">
      <Heading eyebrow={BACK}>That is no longer in the settings</Heading>
    </div>
  );
}
