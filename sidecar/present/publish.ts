import { homedir, hostname, userInfo } from "node:os";
import { dirname } from "node:path";
import { createRedactor } from "../../base/redaction/redact.js";
import { addressesAt, EMAIL, literal, pathsIn } from "./telling.js";
import { transcriptOf } from "./transcript.js";
import type { RoundView } from "./view.js";

/** Account names that identify nobody, and that are also ordinary words. */
const COMMON_NAMES = ["root", "user", "admin", "node", "app", "runner", "guest", "localhost"];
/** The fields that hold keys and fixed words, which the rest of the view refers to. */
const STRUCTURE = ["key", "seat", "turn", "kind", "type", "label", "status", "procedure", "form", "supporters"];

/** Something that cleaning replaced, and the mark that stands for it. */
export interface Change {
  was: string;
  now: string;
}

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no name.
    return "";
  }
}

function rulesFor(view: RoundView): [RegExp, string][] {
  // A trusted host can have any name, so the seats say which are local.
  const trusted = view.seats.flatMap(({ local, destination }) =>
    local && /[.:]/.test(destination) ? destination : [],
  );
  const folders = [dirname(dirname(view.record ?? "")), homedir()].filter((folder) => folder.length > 1);
  const names = [accountName(), hostname()]
    .filter((name) => name.length > 1 && !COMMON_NAMES.includes(name.toLowerCase()))
    .map((name) => new RegExp(String.raw`(?<![\p{L}\d])${literal(name)}(?![\p{L}\d])`, "giu"));
  return [
    [addressesAt(trusted), "[local address]"],
    [pathsIn(folders), "[path]"],
    ...[EMAIL, ...names].map((pattern): [RegExp, string] => [pattern, "[user]"]),
  ];
}

function clean(view: RoundView, replaced: (change: Change) => void): RoundView {
  const redactor = createRedactor([]);
  const rules = rulesFor(view);
  const apply = (text: string, [pattern, now]: [RegExp, string]): string =>
    text.replace(pattern, (was) => {
      replaced({ was, now });
      return now;
    });
  return JSON.parse(JSON.stringify({ ...view, upcoming: [] }), (field, value: unknown) =>
    typeof value === "string" && !STRUCTURE.includes(field) ? rules.reduce(apply, redactor.redact(value).text) : value,
  );
}

/** The view without what would tell a reader about the machine or its owner, wherever in the text that stands. */
export const fitToPublish = (view: RoundView): RoundView => clean(view, () => undefined);

/** What `fitToPublish` takes out of the text of an export, each thing once. */
export function changesToPublish(view: RoundView): Change[] {
  const changes = new Map<string, Change>();
  clean(view, (change) => changes.set(change.was.replaceAll("\\\\", "\\"), change));
  const shown = transcriptOf(view);
  return [...changes.values()].filter(({ was }) => shown.includes(was.split("[")[0] ?? was));
}
