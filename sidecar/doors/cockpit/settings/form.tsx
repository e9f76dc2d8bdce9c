import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Fields } from "../../../config/edit.js";
import type { SettingsView } from "../../http/settings/view.js";
import { get, Problem, post } from "../api.js";
import { useAction } from "../hooks.js";
import { Alert, Button } from "../parts/controls.js";
import { goTo } from "../route.js";

export const SETTINGS = "/cockpit/settings";
export const settingsPage = (...parts: string[]): string => ["#/settings", ...parts].join("/");

/** A seat's or a table's fields, as the page read them and as the form now has them. */
export interface Entry {
  key?: string;
  was?: Fields;
  now: Fields;
}

export function useEntry(saved: { key: string; fields: Fields } | undefined, blank: Fields) {
  const [entry, setEntry] = useState<Entry>({ key: saved?.key, was: saved?.fields, now: saved?.fields ?? blank });
  const set = (fields: Fields): void => setEntry((before) => ({ ...before, now: { ...before.now, ...fields } }));
  const text = (field: string): string => String(entry.now[field] ?? "");
  return { entry, set, text };
}

export type Editing = ReturnType<typeof useEntry>;

/** It takes the focus, so that the keyboard starts at the top of each new page. */
export function Heading({ eyebrow, children }: { eyebrow: ComponentChildren; children: ComponentChildren }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  return (
    <div>
      <p class="eyebrow">{eyebrow}</p>
      <h1 ref={heading} tabIndex={-1}>
        {children}
      </h1>
    </div>
  );
}

export const BACK = <a href={settingsPage()}>Settings</a>;

interface InputProps {
  label: string;
  hint?: string;
  type?: "text" | "url" | "email" | "password" | "number";
  value: string;
  placeholder?: string;
  required?: boolean;
  onInput(value: string): void;
  /** When the user leaves the field, having changed it. */
  onDone?(): void;
}

export function Input({ label, hint, type = "text", onInput, onDone, ...rest }: InputProps): VNode {
  const id = useId();
  const kind: object = { type, step: type === "number" ? "any" : undefined };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...kind}
        {...rest}
        id={id}
        aria-describedby={hint && `${id}-hint`}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => onInput(event.currentTarget.value)}
        onChange={onDone}
      />
      {hint && (
        <span class="soft" id={`${id}-hint`}>
          {hint}
        </span>
      )}
    </div>
  );
}

interface SelectProps {
  label: string;
  hint?: string;
  value: string;
  options: [value: string, label: string][];
  required?: boolean;
  onChange(value: string): void;
}

export function Select({ label, hint, options, onChange, ...rest }: SelectProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        {...rest}
        id={id}
        aria-describedby={hint && `${id}-hint`}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {options.map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
      {hint && (
        <span class="soft" id={`${id}-hint`}>
          {hint}
        </span>
      )}
    </div>
  );
}

interface FormProps {
  noun: "seat" | "table";
  entry: Entry;
  /** Sent beside the fields. */
  extra?: object;
  /** Gives the page to go on to. */
  onSaved(saved: { key: string; notices?: string[] }): string;
  children: ComponentChildren;
}

/** The entry as the file now has it, with the form's own changes on top. */
async function overLatest(noun: FormProps["noun"], { key, was = {}, now }: Entry): Promise<Entry> {
  const latest = (await get<SettingsView>(SETTINGS))[`${noun}s`].find((each) => each.key === key);
  if (!latest) return { now };
  const own = Object.entries(now).filter(([field, value]) => JSON.stringify(value) !== JSON.stringify(was[field]));
  return { key, was: latest.fields, now: { ...latest.fields, ...Object.fromEntries(own) } };
}

/** Saves or removes one entry. When a save is refused, all that was typed stays. */
export function EntryForm({ noun, entry, extra, onSaved, children }: FormProps): VNode {
  const { run, busy, problem } = useAction();
  const [clashed, setClashed] = useState(false);
  const [removing, setRemoving] = useState(false);
  async function save(change: Entry): Promise<void> {
    try {
      goTo(onSaved(await post(`${SETTINGS}/${noun}`, { ...change, ...extra })));
    } catch (error) {
      setClashed(error instanceof Problem && error.code === "conflict");
      throw error;
    }
  }
  function submit(event: Event): void {
    event.preventDefault();
    if (!busy) void run(() => save(entry));
  }
  const remove = (): Promise<void> =>
    post(`${SETTINGS}/${noun}`, { key: entry.key, was: entry.was }).then(() => goTo(settingsPage()));
  return (
    <form class="stack loose" onSubmit={submit}>
      {children}
      <Alert problem={problem} />
      <div class="row">
        <button type="submit" class="primary large" aria-disabled={busy}>
          {entry.key ? "Save" : `Add the ${noun}`}
        </button>
        {clashed && (
          <Button onClick={() => run(async () => save(await overLatest(noun, entry)))}>Save mine over it</Button>
        )}
        <a class="button large" href={settingsPage()}>
          Cancel
        </a>
        {entry.key && (
          <span class="row end">
            <Button kind="link" onClick={() => setRemoving(!removing)}>
              {removing ? "Keep it" : `Remove this ${noun}`}
            </Button>
            {removing && (
              <Button kind="danger" onClick={() => run(remove)}>
                Yes, remove it
              </Button>
            )}
          </span>
        )}
      </div>
    </form>
  );
}
