import { keyVariableOf } from "../../../adapters/seats/secrets.js";
import { openSeat, storedKeyOf } from "../../../app/seats.js";
import type { Services } from "../../../app/services.js";
import { defaultTableOf, tableNameOf } from "../../../clerk/seating.js";
import { type KnownModel, knownModel } from "../../../config/catalogue.js";
import type { Fields } from "../../../config/edit.js";
import type { Editor } from "../../../config/editor.js";
import { keyAddressOf, readKeys } from "../../../config/keys.js";
import { configPath } from "../../../config/load.js";
import type { SeatSettings } from "../../../config/seats.js";
import { type ProviderChoice, providerChoices } from "./providers.js";

export interface SeatEntry {
  key: string;
  name: string;
  fields: Fields;
  destination: string;
  local: boolean;
  known?: KnownModel;
  /** Where its key is, never the key. */
  keyIn?: { stored: true } | { variable: string };
  lacksKey: boolean;
}

export interface TableEntry {
  key: string;
  name: string;
  fields: Fields;
  isDefault: boolean;
}

export interface SettingsView {
  file: string;
  /** About the file: a mistake in it, or a change that it was saved over. */
  notices: string[];
  seats: SeatEntry[];
  tables: TableEntry[];
  providers: ProviderChoice[];
}

async function seatEntry(services: Services, key: string, settings: SeatSettings, fields: Fields): Promise<SeatEntry> {
  const { home, env } = services;
  const { destination, local } = (await openSeat(key, settings, services)).traits;
  const variable = keyVariableOf(settings);
  const isStored = storedKeyOf(settings, readKeys(home), env) !== undefined;
  const keyIn = isStored ? { stored: true as const } : variable && env[variable]?.trim() ? { variable } : undefined;
  const needsKey = keyAddressOf(settings) !== undefined && (variable !== undefined || settings.kind === "open-webui");
  const facts = { destination, local, known: knownModel(settings) };
  return { key, name: settings.name ?? key, fields, ...facts, keyIn, lacksKey: needsKey && !keyIn };
}

/** All that the settings page shows. It contacts nobody. */
export async function settingsView(services: Services, editor: Editor): Promise<SettingsView> {
  const { home, config, liveConfig, redactor } = services;
  const [seats, tables] = [editor.entries("seats"), editor.entries("tables")];
  return {
    file: configPath(home),
    notices: [liveConfig.problem, editor.overwritten].flatMap((notice) => (notice ? redactor.redact(notice).text : [])),
    seats: await Promise.all(
      Object.entries(config.seats).map(([key, settings]) => seatEntry(services, key, settings, seats[key] ?? {})),
    ),
    tables: Object.entries(tables).map(([key, fields]) => ({
      key,
      name: tableNameOf(config, key),
      fields,
      isDefault: key === defaultTableOf(config),
    })),
    providers: providerChoices(services),
  };
}
