import { counted } from "../text.js";
import { BOUNDARY, SHAPES, type Shape } from "./shapes.js";
import { unfinished } from "./unfinished.js";

export const REDACTED = "[REDACTED]";

/** Tells a reader why the marker stands in a text, such as "this reply". */
export const redactionNotice = (count: number, place: string): string =>
  `In ${place}, ${REDACTED} stands for ${counted(count, "thing")} that looked like a key or a password.`;

export interface Redactor {
  /** `count` is the number of secrets removed. Redacting the result again changes nothing. */
  redact(text: string): { text: string; count: number };
  /** However a text is cut into deltas, the pieces returned add up to what `redact` gives for the whole. */
  stream(): { push(delta: string): string; end(): string; readonly count: number };
}

/** Shorter values, and the stand-in keys that local servers suggest, are words that ordinary text uses too. */
const SHORTEST_KNOWN = 8;
const PLACEHOLDER = /^(?:lm-?studio|not[-_]needed|no[-_]key|password|changeme|anything|placeholder)$/i;
/** Longer than any shape's lookbehind. */
const CONTEXT_LENGTH = 128;
/** Each secret found costs a copy of the text in hand, so a long text is taken in pieces. */
const PIECE_LENGTH = 2048;

interface Pattern {
  whole: RegExp;
  unfinished: RegExp;
}

interface Rule {
  shape: Shape;
  head: Pattern;
  tail: Pattern | undefined;
}

function compile(after: string, source: string): Pattern {
  return { whole: new RegExp(`${after}(?:${source})`, "y"), unfinished: new RegExp(after + unfinished(source), "y") };
}

const RULES: readonly Rule[] = SHAPES.map((shape) => ({
  shape,
  head: compile(BOUNDARY + (shape.after ?? ""), shape.head),
  tail: shape.tail === undefined ? undefined : compile("", shape.tail),
}));

function matchAt(pattern: RegExp, text: string, index: number): string | undefined {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}

/** Each value as it is, and as JSON and URLs spell it; longest first. */
function spellings(known: readonly string[]): string[] {
  const values = known
    .map((value) => value.trim())
    .filter((value) => value.length >= SHORTEST_KNOWN && !PLACEHOLDER.test(value) && !REDACTED.includes(value));
  const spelled = values.flatMap((value) => {
    const inJson = JSON.stringify(value).slice(1, -1);
    return [value, inJson, inJson.replaceAll("/", "\\/"), encodeURIComponent(Buffer.from(value).toString())];
  });
  return [...new Set(spelled)].sort((a, b) => b.length - a.length);
}

/** Finds the next place where a secret starts, or may turn out to. */
function candidateFinder(values: readonly string[]): RegExp {
  const orUnfinished = (pattern: string): string => `(?:${pattern}|${unfinished(pattern)})`;
  const shapes = SHAPES.map(({ after = "", head }) => after + orUnfinished(head));
  const starts = values.map((value) => value.slice(0, SHORTEST_KNOWN).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp([`${BOUNDARY}(?:${shapes.join("|")})`, ...new Set(starts.map(orUnfinished))].join("|"), "g");
}

class Scanner {
  count = 0;
  /** The end of the output so far, then the input not yet decided. Looking behind at output makes it idempotent. */
  private text = "";
  private position = 0;
  private output = "";
  /** Set while the rest of a secret whose marker has gone out is still coming. */
  private dropping: Rule | undefined;

  constructor(
    private readonly values: readonly string[],
    private readonly finder: RegExp,
  ) {}

  push(delta: string): string {
    for (let start = 0; start < delta.length; start += PIECE_LENGTH) {
      this.text += delta.slice(start, start + PIECE_LENGTH);
      this.scan(false);
    }
    return this.takeOutput();
  }

  end(): string {
    this.scan(true);
    return this.takeOutput();
  }

  private takeOutput(): string {
    const { output } = this;
    this.output = "";
    return output;
  }

  private scan(ended: boolean): void {
    let advanced = true;
    while (advanced && this.position < this.text.length) {
      advanced = this.dropping ? this.dropTail(this.dropping, ended) : this.takeCandidate(ended);
    }
    this.replace(0, "");
  }

  private dropTail({ tail, shape }: Rule, ended: boolean): boolean {
    if (tail && !ended && matchAt(tail.unfinished, this.text, this.position) !== undefined) return false;
    const more = tail && matchAt(tail.whole, this.text, this.position);
    if (more) this.replace(more.length, "");
    if (!more || shape.closing?.test(more)) this.dropping = undefined;
    return true;
  }

  private takeCandidate(ended: boolean): boolean {
    this.finder.lastIndex = this.position;
    this.pass((this.finder.exec(this.text)?.index ?? this.text.length) - this.position);
    if (this.position === this.text.length || (!ended && this.isUndecided())) return false;

    const value = this.values.find((known) => this.text.startsWith(known, this.position)) ?? "";
    const { rule, head = "" } = this.recognise() ?? {};
    if (!value && !head) {
      this.pass(1);
      return true;
    }
    this.count += 1;
    this.dropping = rule?.shape.closing?.test(head) ? undefined : rule;
    this.replace(Math.max(value.length, head.length), this.splitsEscape() ? `\\${REDACTED}` : REDACTED);
    return true;
  }

  private isUndecided(): boolean {
    const rest = this.text.slice(this.position);
    return (
      this.values.some((value) => value.length > rest.length && value.startsWith(rest)) ||
      RULES.some(({ head }) => matchAt(head.unfinished, this.text, this.position) !== undefined)
    );
  }

  private recognise(): { rule: Rule; head: string } | undefined {
    for (const rule of RULES) {
      const head = matchAt(rule.head.whole, this.text, this.position);
      if (head && (rule.shape.accepts?.(head) ?? true)) return { rule, head };
    }
    return undefined;
  }

  /** True if the secret's first letter may be the second half of a JSON escape, whose backslash then needs a mate. */
  private splitsEscape(): boolean {
    return /(?<!\\)\\[bfnrtu]$/.test(this.text.slice(Math.max(0, this.position - 2), this.position + 1));
  }

  private pass(length: number): void {
    this.output += this.text.slice(this.position, this.position + length);
    this.position += length;
  }

  private replace(length: number, marker: string): void {
    const context = this.text.slice(Math.max(0, this.position - CONTEXT_LENGTH), this.position) + marker;
    this.text = context + this.text.slice(this.position + length);
    this.position = context.length;
    this.output += marker;
  }
}

/** Removes the `known` values (configured keys, tokens, secret URLs) and whatever has the shape of a secret. */
export function createRedactor(known: readonly string[]): Redactor {
  const values = spellings(known);
  const finder = candidateFinder(values);
  return {
    redact(text) {
      const scanner = new Scanner(values, finder);
      return { text: scanner.push(text) + scanner.end(), count: scanner.count };
    },
    stream: () => new Scanner(values, finder),
  };
}
