import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useDraft } from "../hooks.js";
import { spaced, type Tone, toneOf } from "../words.js";

type Children = { children?: ComponentChildren };

export function Chip({ word, tone = toneOf(word), children }: { word: string; tone?: Tone } & Children): VNode {
  return <span class={`chip ${tone}`}>{children ?? spaced(word)}</span>;
}

export const PrivateChip = ({ label }: { label: string }): VNode | null =>
  label === "private" ? <Chip word="private" tone="private" /> : null;

export const Alert = ({ problem }: { problem?: string }): VNode | null =>
  problem ? (
    <p class="notice bad" role="alert">
      {problem}
    </p>
  ) : null;

interface ButtonProps extends Children {
  onClick(): unknown;
  kind?: "primary" | "danger" | "link";
  /** It stays in the tab order, so that the keyboard does not lose its place. */
  off?: boolean;
  label?: string;
}

export function Button({ onClick, kind, off = false, label, children }: ButtonProps): VNode {
  return (
    <button type="button" class={kind} aria-disabled={off} aria-label={label} onClick={() => off || onClick()}>
      {children}
    </button>
  );
}

/** What it holds is built only while it is open. */
export function Fold({ title, children }: { title: ComponentChildren } & Children): VNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}

/** A box that scrolls, which the keyboard must be able to reach. */
export function Scroller({ label, children }: { label: string } & Children): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: without focus, a keyboard cannot scroll it
    <section class="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

export function Check({
  checked,
  onChange,
  children,
}: { checked: boolean; onChange(checked: boolean): void } & Children): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>{children}</span>
    </label>
  );
}

interface EditorProps extends Children {
  /** Names the draft, which is kept until it is sent or cancelled. */
  draft: string;
  label: string;
  action: string;
  initial?: string;
  /** Whether it may be sent empty. */
  optional?: boolean;
  /** Says whether the words were taken. If not, they stay for another try. */
  onSend(text: string): Promise<boolean>;
  /** Given this, the editor was opened on purpose: it takes the focus, and closes when it is done or cancelled. */
  onClose?(): void;
}

export function Editor({
  draft,
  label,
  action,
  initial = "",
  optional,
  onSend,
  onClose,
  children,
}: EditorProps): VNode {
  const [text, setText] = useDraft(draft, initial);
  const [sending, setSending] = useState(false);
  const area = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (onClose) area.current?.focus();
  }, []);
  async function send(event: Event): Promise<void> {
    event.preventDefault();
    if (sending) return;
    setSending(true);
    const taken = await onSend(text.trim());
    setSending(false);
    if (taken) close();
  }
  function close(): void {
    setText(undefined);
    onClose?.();
  }
  return (
    <form class="stack" onSubmit={send}>
      <label class="field">
        {label}
        <textarea
          ref={area}
          rows={3}
          required={!optional}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      {children}
      <div class="row">
        <button type="submit" class="primary" aria-disabled={sending}>
          {action}
        </button>
        {onClose && <Button onClick={close}>Cancel</Button>}
      </div>
    </form>
  );
}
