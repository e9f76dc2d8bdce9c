import { homedir, hostname, userInfo } from "node:os";
import { dirname } from "node:path";
import { createRedactor } from "../../base/redaction/redact.js";
import type { RoundView } from "../protocol/view.js";

/** The rest of a path or address, short of the punctuation that ends its sentence. */
const REST = String.raw`(?:[^\s"'\x60<>()|]*[^\s"'\x60<>()|.,;:*\]])?`;
const LOCAL_HOSTS = [
  "localhost",
  String.raw`(?:127|10)(?:\.\d{1,3}){3}`,
  String.raw`(?:192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(?:\.\d{1,3}){2}`,
  String.raw`0\.0\.0\.0`,
  String.raw`\[(?:::1|f[cde][\da-f:]{2,40})\]`,
  String.raw`[\w.-]{1,200}\.(?:local|lan|internal|home\.arpa|ts\.net)`,
];
const PATH = new RegExp(
  String.raw`(?<![\w/.:<~-])(?:file:/|~[/\\]|/[\p{L}.][\p{L}\d._-]*/|[a-z]:[\\/]|\\\\[\w.-]+\\)${REST}`,
  "giu",
);
const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/g;
/** Account names that identify nobody, and that are also ordinary words. */
const COMMON_NAMES = ["root", "user", "admin", "node", "app", "runner", "guest", "localhost"];
/** The fields that hold keys and fixed words, which the rest of the view refers to. */
const STRUCTURE = ["key", "seat", "turn", "kind", "type", "label", "status", "procedure", "form", "supporters"];

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no name.
    return "";
  }
}

function scrubberFor(view: RoundView): (text: string) => string {
  const redactor = createRedactor([]);
  // A trusted host can have any name, so the seats say which are local.
  const trusted = view.seats.flatMap(({ local, destination }) =>
    local && /[.:]/.test(destination) ? literal(destination) : [],
  );
  const address = new RegExp(
    String.raw`(?<![\w.-])(?:\w{2,5}://)?(?:${[...trusted, ...LOCAL_HOSTS].join("|")})(?![\w-]|\.\w)(?::\d+)?(?:/${REST})?`,
    "gi",
  );
  // These two may hold spaces, at which the general pattern stops.
  const folders = [dirname(dirname(view.record)), homedir()]
    .filter((folder) => folder.length > 1)
    .map((folder) => new RegExp(String.raw`(?<![\w.])${literal(folder)}(?!\w)${REST}`, "g"));
  const names = [accountName(), hostname()]
    .filter((name) => name.length > 1 && !COMMON_NAMES.includes(name.toLowerCase()))
    .map((name) => new RegExp(String.raw`(?<![\p{L}\d])${literal(name)}(?![\p{L}\d])`, "giu"));
  const rules: [RegExp, string][] = [
    [address, "[local address]"],
    ...[...folders, PATH].map((pattern): [RegExp, string] => [pattern, "[path]"]),
    ...[EMAIL, ...names].map((pattern): [RegExp, string] => [pattern, "[user]"]),
  ];
  return (text) => rules.reduce((rest, [pattern, mark]) => rest.replace(pattern, mark), redactor.redact(text).text);
}

/** The view without what would tell a reader about the machine or its owner, wherever in the text that stands. */
export function fitToPublish(view: RoundView): RoundView {
  const scrub = scrubberFor(view);
  return JSON.parse(JSON.stringify({ ...view, upcoming: [] }), (field, value: unknown) =>
    typeof value === "string" && !STRUCTURE.includes(field) ? scrub(value) : value,
  );
}
