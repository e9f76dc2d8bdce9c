// What in a text tells a reader about a machine or its owner. Code, routes and the folders that every machine has tell
// nothing, and a published answer needs them.
const raw = String.raw;

/** A character of a path. An apostrophe or brackets belong to it only as in "Jane's plan (2)". */
const IN_PATH = raw`(?:[^\s"'“”\x60<>()|]|(?<=\p{L})'(?=\p{L})|\([\w ]{1,20}\))`;
const REST = `${IN_PATH}{0,400}`;
const BEFORE_PUNCTUATION = raw`(?<![.,;:!?*\]])`;
const WORD = raw`[\p{L}\d&(-][\p{L}\d&()'’_+-]{0,40}`;
const EXTENSION = raw`\.[A-Za-z]\w{1,4}`;
/** A path goes on past a space if a few words lead to another folder or a file's ending, or if it is in a name. */
const SPACE_IN_PATH = [
  raw`(?<!${EXTENSION}|[.,;:!?]) (?!(?:to|is|then|and|or)[ /]\p{Ll})(?:${WORD} ){0,4}(?=${WORD}(?:[\\/]|${EXTENSION}\b))`,
  raw`(?<=[\\/ ]\p{Lu}[\p{L}\d'’-]{0,40}\\?) (?=[\p{Lu}\d(])`,
  raw`(?<=[\\/ ]\p{Lu}\p{L}{0,40}[.,]) (?=\p{Lu}(?:${WORD} ){0,2}${WORD}[\\/])`,
].join("|");

const OWN_FOLDERS =
  "Users|home|root|Volumes|mnt|media|srv|tmp|private|var/(?:folders|home)|run/(?:user|media)|" +
  raw`data|export|storage|shares?|tank|pool|nas|backups?|volume\d+`;
const SHARED_FOLDERS = raw`etc|usr|s?bin|lib|dev|proc|sys|boot|var|api|v\d+|static|assets|docs`;
const DOCUMENT = raw`\.(?:pdf|docx?|xlsx?|pptx?|od[ts]|csv|md|txt|jsonl|kdbx)\b`;
const PATH_STARTS = [
  "file:/",
  raw`~[/\\](?!\.)`,
  `/(?:${OWN_FOLDERS})/`,
  raw`/(?!(?:${SHARED_FOLDERS})/)\p{L}[\p{L}\d._-]{0,40}/(?=[^\s"'\x60]{0,200}${DOCUMENT})`,
  raw`[A-Za-z]:[\\/](?![\\/]?(?:Windows|Program Files|ProgramData)\b)`,
  raw`\\\\[A-Za-z][\w.-]{1,60}\\+(?=[\w$]{2})`,
];

export const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Paths in a person's own folders and in these. One in quotation marks ends with them. */
export function pathsIn(folders: readonly string[]): RegExp {
  const start = `(?:${[...folders.map((folder) => raw`${literal(folder)}(?!\w)`), ...PATH_STARTS].join("|")})`;
  const inQuotes = raw`(?<=["“\x60])${start}[^"”\x60\n]{0,300}(?=["”\x60])|(?<=')${start}[^'\n]{0,300}(?='(?!\p{L}))`;
  const bare = raw`${start}${REST}(?:(?:${SPACE_IN_PATH})${REST}){0,12}${BEFORE_PUNCTUATION}`;
  return new RegExp(raw`${inQuotes}|(?<![\w/.<~-]|(?:GET|POST|PUT|PATCH|DELETE|HEAD) )${bare}`, "gu");
}

/** Names that end as a local host's does, but are code or a settings file: `threading.local`, `jail.local`. */
const NO_HOST =
  "threading|_thread|self|this|env|config|settings|rc|jail|jdk|sun|com|org|java|android|kotlin|os|asgiref";
const LOCAL_HOSTS = [
  "localhost",
  raw`(?:127|10)(?:\.\d{1,3}){3}`,
  raw`(?:192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(?:\.\d{1,3}){2}`,
  raw`\[(?:::1|f[cde][\da-f:]{2,40})\]`,
  raw`(?!(?:${NO_HOST})\.)[a-z\d][a-z\d.-]{0,200}\.(?:local|lan|internal|home\.arpa|ts\.net)(?!\()`,
];

/** Addresses on a home network, and at these hosts. */
export function addressesAt(hosts: readonly string[]): RegExp {
  const host = [...hosts.map(literal), ...LOCAL_HOSTS].join("|");
  const rest = raw`(?::\d+)?(?:/${REST}${BEFORE_PUNCTUATION})?`;
  return new RegExp(raw`(?<![\w.-])(?:\w{2,10}://)?(?:[\w.-]{1,64}@)?(?:${host})(?![\w-]|\.\w)${rest}`, "giu");
}

/** Not `react@18.2.0`, `icon@2x.png`, `getty@tty1.service` or `git@github.com`. */
export const EMAIL =
  /(?<![\w.+-])(?!git@)[\w.+-]{1,64}@(?!v?\d+(?:\.\d|\.?x\.))(?:[\w-]{1,63}\.){1,8}(?!(?:service|timer|socket)\b)[A-Za-z]{2,24}\b/g;
