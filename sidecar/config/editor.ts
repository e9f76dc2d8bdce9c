import { Refusal } from "../../base/refusal.js";
import { replaceFile } from "../../base/replace-file.js";
import { HUMAN } from "../protocol/setup.js";
import { changedFields, type Edit, edited, type Fields, isUndone, keyFor, writtenAt } from "./edit.js";
import type { LiveConfig } from "./live.js";
import { CONFIG_FILE, configPath, parseConfig, readConfigText } from "./load.js";
import type { Config } from "./schema.js";

/** All that the settings page may set. The rest can run a program, read a file or skip a consent, or is seldom needed. */
export const EDITABLE = {
  seats: ["kind", "name", "preset", "url", "model", "site", "context_tokens", "price", "vision"],
  tables: ["name", "description", "chair", "seats", "writer", "depth", "memory", "budget"],
};

/** The kinds of seat that the page may add, or point at an address. */
const PAGE_KINDS = ["ollama", "openai", "anthropic", "open-webui", "browser", "relay"];
const ADDRESS_FIELDS = ["kind", "preset", "url", "site"];

export type Section = keyof typeof EDITABLE;

/** A change from the page. Without `key` it adds an entry, and without `now` it removes one. */
export interface Change {
  key?: string;
  was?: Fields;
  now?: Fields;
}

/** A config that loads, and is not saved yet. */
export interface Draft {
  /** Of the seat or table that was changed. */
  key: string;
  config: Config;
  text: string;
  edit: Edit;
}

/** Makes the settings page's changes in the file. */
export class Editor {
  /** Set while the file stands saved over the page's last change. */
  overwritten?: string;
  private last?: Draft;

  constructor(
    private readonly home: string,
    private readonly live: LiveConfig,
    private readonly warn: (message: string) => void,
  ) {
    live.onChange(() => this.noticeOverwrite());
  }

  /** The fields that the page may set, by key, as they are written. While the file has a mistake, as they are in use. */
  entries(section: Section): Record<string, Fields> {
    const inUse = this.live.current[section];
    const written = this.live.problem ? undefined : writtenAt(readConfigText(this.home), [section]);
    return Object.fromEntries(
      Object.entries(inUse).map(([key, settings]) => {
        const fields: Fields = (written?.[key] as Fields | undefined) ?? settings;
        // An agent's address can hold its token.
        const isHidden = (field: string): boolean => field === "url" && !PAGE_KINDS.includes(String(fields.kind));
        const shown = EDITABLE[section].filter((field) => (fields[field] ?? null) !== null && !isHidden(field));
        return [key, Object.fromEntries(shown.map((field) => [field, fields[field]]))];
      }),
    );
  }

  draft(section: Section, change: Change): Draft {
    let text = this.text();
    const { was = change.key === undefined ? undefined : {}, now } = change;
    const taken = [HUMAN.key, ...Object.keys(this.live.current[section])];
    const key = change.key ?? keyFor(String(now?.name ?? now?.model ?? now?.site ?? now?.kind ?? ""), taken);
    const edit = { path: [section, key], was, now };
    if (now) checkAllowed(section, edit, writtenAt(text, edit.path));
    if (!now && section === "tables" && this.live.current.default_table === key) {
      text = edited(text, { path: [], was: { default_table: key }, now: {} });
    }
    return draftOf(key, edited(text, edit), edit);
  }

  /** The table that a plain question sits. */
  draftDefault(key: string): Draft {
    const text = this.text();
    const edit = { path: [], was: { default_table: this.live.current.default_table }, now: { default_table: key } };
    return draftOf(key, edited(text, edit), edit);
  }

  /** Call it in the same tick as the draft was made, so that no other edit comes between. */
  save(draft: Draft): void {
    replaceFile(configPath(this.home), draft.text);
    this.last = undefined;
    this.live.refresh();
    this.last = draft;
  }

  private text(): string {
    const { problem } = this.live;
    if (problem) throw new Refusal("conflict", `Mend ${CONFIG_FILE} first. ${problem}`);
    return readConfigText(this.home);
  }

  /** A text editor that had the file open before the page's change saves the old lines back. */
  private noticeOverwrite(): void {
    const { last } = this;
    this.overwritten = undefined;
    if (!last || !isUndone(readConfigText(this.home), last.edit)) return;
    this.last = undefined;
    const copy = `${configPath(this.home)}.from-page`;
    replaceFile(copy, last.text);
    const what = last.edit.path.join(".") || "default_table";
    this.overwritten = `${CONFIG_FILE} was saved without the change to ${what} that was made on the settings page. If you did not mean that, make it again. The page's version is kept as ${copy}`;
    this.warn(this.overwritten);
  }
}

function checkAllowed(section: Section, edit: Edit, written: Fields = {}): void {
  const fields = changedFields(edit);
  const barred = fields.find((field) => !EDITABLE[section].includes(field));
  if (barred) throw new Refusal("forbidden", `"${barred}" is set in ${CONFIG_FILE} alone.`);
  if (section !== "seats" || !fields.some((field) => ADDRESS_FIELDS.includes(field))) return;
  const kinds = [written.kind, edit.now?.kind].filter((kind) => kind !== undefined);
  if (!kinds.every((kind) => PAGE_KINDS.includes(String(kind)))) {
    throw new Refusal("forbidden", `A seat of this kind is added, and its address is set, in ${CONFIG_FILE} alone.`);
  }
  if (written.key_env) {
    const why = `This seat's key is in the variable ${written.key_env}, and would go to the new address`;
    throw new Refusal("forbidden", `${why}. Change the address in ${CONFIG_FILE}, or add a new seat.`);
  }
}

/** The lines of a mistake would be those of a text that nobody has seen. */
function draftOf(key: string, text: string, edit: Edit): Draft {
  try {
    return { key, text, edit, config: parseConfig(text, CONFIG_FILE) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const mistakes = error.message.replace(/^.*?, line \d+: /gm, "").replaceAll(`${edit.path.join(".")}.`, "");
    throw new Refusal("invalid", mistakes);
  }
}
