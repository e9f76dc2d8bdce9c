/**
 * What a recognisable secret looks like. Every pattern has a bounded length, which keeps the scan linear and bounds
 * what a stream holds back. None takes a square bracket, so the marker is never part of a secret.
 */
export interface Shape {
  /** A lookbehind. What it sees is no secret, and is never held back. */
  after?: string;
  /** Enough of the secret to be sure of it. */
  head: string;
  /** Tells a secret from words or code that fit `head` too. */
  accepts?(head: string): boolean;
  /** Removed after the head for as long as it repeats. */
  tail?: string;
  /** A head or tail that ends like this completes the secret. */
  closing?: RegExp;
}

const raw = String.raw;

function anyCase(words: string): string {
  return words.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}

/** Where any shape may begin: not inside a word, though a JSON or URL escape ends in a letter or digit too. */
export const BOUNDARY = raw`(?:(?<![A-Za-z0-9])|(?=-)|(?<=\\[nrt]|\\u[0-9a-fA-F]{4}|%[0-9A-F]{2}))`;
const ASSIGNED = raw`(?:\\?["'])? {0,3}[:=] {0,3}(?:\\?["'])?`;
const KEY_TAIL = raw`[\w-]{1,64}`;
const DOTTED_TAIL = raw`\.?[\w-]{1,64}`;
const TOKEN_TAIL = raw`\.?[\w+/=~-]{1,64}`;

const BETWEEN_WORDS = /[-_./]|(?<=[a-z\d])(?=[A-Z][a-z]{2})/;
/** A word, a year, or a name with a number such as `sha256` or `hbm3e`. */
const WORD = /^(?:[A-Z]?[a-z]{0,15}|[A-Z]{1,15}|(?:[A-Z]?[a-z]{0,10}|[A-Z]{1,10})\d{1,4}[a-z]?)$/;
/** A longer word can be spoken, which a run of random letters seldom can. */
const LONG_WORD = /^(?!.*(?:[^aeiouy]{5}|[aeiou]{4}))[A-Za-z][a-z]{15,29}$/;

/** False for the likes of `sk-hynix-hbm3e-supply-deal-2025`, `responsibilities` and `YOUR_ACCESS_TOKEN_HERE`. */
function isMoreThanWords(text: string): boolean {
  return !text.split(BETWEEN_WORDS).every((part) => WORD.test(part) || LONG_WORD.test(part));
}

/** What examples put for a password: a variable of a shell or a template, a blank, or the word itself. */
const VARIABLE = /^(?:\$\(\w+\)|\$(?:env:)?[A-Z_][A-Z_\d]*|\$[a-z_]*(?:pass|pw)[a-z_]*|%\w+%|%(?:\(\w+\))?s)$/;
const STAND_IN =
  /^(?:[*x.…]+|(?:(?:your|my|the|db)[-_]?){0,2}(?:pass(?:word|wd)?|pwd?|secret|token)(?:[-_]?here)?|change[-_]?me|example|postgres|guest)$/i;

/** Names in code change between letters and digits once or twice; generated values keep doing so. */
function looksGenerated(text: string): boolean {
  return (text.match(/[A-Za-z]\d/g)?.length ?? 0) >= 3;
}

const VENDOR_KEYS = [
  raw`sk-[\w-]{16,64}`, // OpenAI, Anthropic, DeepSeek, OpenRouter, Open WebUI
  raw`[sr]k_(?:live|test)_\w{16,64}`, // Stripe
  raw`gh[pousr]_[A-Za-z0-9]{20,64}|github_pat_\w{20,64}|glpat-[\w-]{20,64}`,
  raw`AIza[\w-]{30,64}|GOCSPX-[\w-]{20,64}`, // Google
  raw`(?:xox[abeprs]|xapp)-[\w-]{10,64}`, // Slack
  "(?:hf_|gsk_|npm_|xai-|pplx-)[A-Za-z0-9]{30,64}", // Hugging Face, Groq, npm, xAI, Perplexity
  raw`pypi-AgE[\w-]{30,64}`,
  "AGE-SECRET-KEY-(?:PQ-)?1[A-Z0-9]{20,64}",
  "(?:AKIA|ASIA)[A-Z0-9]{16}", // AWS
];

const BASE64 = raw`(?:[A-Za-z0-9+/=]|\\/)`;
const GAP = raw`(?:[\s>]|\\{1,2}[nrt]){0,40}`;
const LINE_BREAK = raw` {0,4}(?:[\r\n]|\\{1,2}[nr])${GAP}`;
/** Between the strings of a key that source code spreads over several. */
const STRING_GAP = raw`(?:[\s>"',+]|\\{1,2}[nrt]){0,60}`;
const KEY_LABEL = "[A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----";
/** A block is followed line by line, so one that never ends takes its key with it and leaves the prose after it. */
const KEY_LINE = [
  `${GAP}${BASE64}{16,64}`,
  `${GAP}(?:${BASE64}{1,15}${GAP})?-----END ${KEY_LABEL}`,
  raw`${LINE_BREAK}(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n"\\\[\]]{1,100}`,
  raw`${LINE_BREAK}${BASE64}{1,15}(?=[\r\n"]|\\[nr]|$)`,
  `${STRING_GAP}${BASE64}{60,64}`,
  `${STRING_GAP}${BASE64}{1,59}${STRING_GAP}-----END ${KEY_LABEL}`,
].join("|");

export const SHAPES: readonly Shape[] = [
  { head: VENDOR_KEYS.join("|"), accepts: isMoreThanWords, tail: KEY_TAIL },
  // A JSON Web Token, and Google's OAuth access token.
  { head: raw`eyJ[\w-]{8,256}\.[\w-]{8}|ya29\.[\w-]{20}`, tail: DOTTED_TAIL },
  {
    head: `-----BEGIN ${KEY_LABEL}(?:${KEY_LINE})`,
    tail: `${BASE64}{1,64}|${KEY_LINE}`,
    closing: /-----$/,
  },
  // A Telegram bot's token. The number before the colon is the bot's public id.
  { after: raw`(?<=\d{6}:)`, head: raw`A[\w-]{33}`, tail: KEY_TAIL },
  {
    after: raw`(?<=hooks\.slack\.com/services/|discord\.com/api/webhooks/)`,
    head: raw`[\w/-]{24,64}`,
    accepts: isMoreThanWords,
    tail: raw`[\w/-]{1,64}`,
  },
  {
    after: `(?<=${anyCase("bearer")} |${anyCase("authorization")}${ASSIGNED}(?:Basic|Token) )`,
    head: raw`(?:\.?[\w+/=~-]){16,64}`,
    accepts: isMoreThanWords,
    tail: TOKEN_TAIL,
  },
  // The password in a URL.
  {
    after: raw`(?<=://[^\s:/@"\[\]]{0,100}:)`,
    head: raw`[^\s/?#,"\\<>{}\[\]]{1,128}(?=@)`,
    accepts: (head) => !VARIABLE.test(head) && !STAND_IN.test(head),
  },
  { after: `(?<=${anyCase("secret_?access_?key")}${ASSIGNED})`, head: "[A-Za-z0-9+/]{40}", tail: TOKEN_TAIL },
  {
    after: `(?<=(?:${anyCase("api[_-]?key|secret(?:_key)?|token|password")})${ASSIGNED})`,
    // A bracket after it makes it the name of a function.
    head: raw`[\w+/-]{16,64}\(?`,
    accepts: (head) => !head.endsWith("(") && looksGenerated(head) && isMoreThanWords(head),
    tail: TOKEN_TAIL,
  },
];
