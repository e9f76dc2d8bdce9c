import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../../../base/limits.js";
import { messageOf } from "../../../../base/refusal.js";
import type { DocumentText } from "../../../adapters/documents/read.js";
import { query, request } from "../api.js";
import { Alert } from "./controls.js";

async function read(file: File): Promise<DocumentText> {
  if (file.size > LIMITS.fileBytes) throw new Error(`Cannot read ${file.name}. It is over the limit of 50 MB.`);
  return (await request(`/cockpit/documents${query({ name: file.name })}`, { method: "POST", body: file })).json();
}

interface FilePickerProps {
  label: string;
  onRead(document: DocumentText): unknown;
  onBusy?(busy: boolean): void;
}

/** Has the sidecar read each chosen or dropped file. One that cannot be read is named, and the rest go on. */
export function FilePicker({ label, onRead, onBusy }: FilePickerProps): VNode {
  const [reading, setReading] = useState<string>();
  const [problems, setProblems] = useState<string[]>([]);
  async function take(input: HTMLInputElement): Promise<void> {
    const files = [...(input.files ?? [])];
    input.value = "";
    setProblems([]);
    onBusy?.(true);
    for (const file of files) {
      setReading(file.name);
      await read(file)
        .then(onRead)
        .catch((error: unknown) => setProblems((before) => [...before, messageOf(error)]));
    }
    setReading(undefined);
    onBusy?.(false);
  }
  return (
    <div class="stack tight">
      <label class="drop">
        <input type="file" multiple onChange={(event) => take(event.currentTarget)} />
        <b>{reading ? `Reading ${reading}…` : label}</b>
        <span class="soft">Drop or choose: text, PDF, Word, Excel, PowerPoint, EPUB, HTML, chat exports</span>
      </label>
      {problems.map((problem) => (
        <Alert key={problem} problem={problem} />
      ))}
    </div>
  );
}
