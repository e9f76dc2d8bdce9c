import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../../../base/limits.js";
import { messageOf } from "../../../../base/refusal.js";
import type { DocumentText } from "../../../adapters/documents/read.js";
import { query, request } from "../api.js";
import { Alert } from "./controls.js";

type Upload = DocumentText & { data?: string };

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

async function read(file: File, takesPictures: boolean): Promise<Upload> {
  if (file.size > LIMITS.fileBytes) throw new Error(`Cannot read ${file.name}. It is over the limit of 50 MB.`);
  if (takesPictures && /^image\/(?!svg)/.test(file.type))
    return { name: file.name, text: "", data: await base64Of(file) };
  return (await request(`/cockpit/documents${query({ name: file.name })}`, { method: "POST", body: file })).json();
}

interface FilePickerProps {
  label: string;
  takesPictures?: boolean;
  onRead(document: Upload): unknown;
  onBusy?(busy: boolean): void;
}

/** Has the sidecar read each chosen or dropped file. One that cannot be read is named, and the rest go on. */
export function FilePicker({ label, takesPictures = false, onRead, onBusy }: FilePickerProps): VNode {
  const [reading, setReading] = useState<string>();
  const [problems, setProblems] = useState<string[]>([]);
  async function take(input: HTMLInputElement): Promise<void> {
    const files = [...(input.files ?? [])];
    input.value = "";
    setProblems([]);
    onBusy?.(true);
    for (const file of files) {
      setReading(file.name);
      await read(file, takesPictures)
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
        <span class="soft">
          Drop or choose: text, PDF, Word, Excel, PowerPoint, EPUB, HTML, chat exports{takesPictures && ", pictures"}
        </span>
      </label>
      {problems.map((problem) => (
        <Alert key={problem} problem={problem} />
      ))}
    </div>
  );
}
