import markdownIt, { type Env, type MarkdownIt, type StateBlock, type StateInline } from "markdown-it";

/** The clock is read only this often, so that a short text never meets its deadline on a busy machine. */
const STEPS_BETWEEN_LOOKS = 2000;
const FORMULA_LINES = 60;

/** Marks that Markdown takes for emphasis in `3*40*12`, `x**2`, `(a)*(b)`, `__init__` and a glob. */
const AS_WRITTEN =
  /(?<=[A-Za-z\d])\*{1,2}(?=[A-Za-z\d])|(?<=\))\*{1,2}(?=[(\d])|__\w{1,60}__|\*\*\/\*|(?<=\/)\*\*?(?=\.\w|\/)/y;

const FORMULAS = [
  { display: false, pattern: /\\\(((?:(?!\\\()[^`]){1,2000}?)\\\)/y },
  // Without a space or a sign of maths, this is a pair of escaped brackets: \[1\].
  { display: true, pattern: /\\\[(?![\p{L}\d ,.-]{0,200}[\p{L}\d.]\\\])((?:(?!(?<!\\)\\\[)[^`]){1,2000}?)\\\]/uy },
  { display: true, pattern: /(?<!\$)\$\$([^$`]{1,2000})\$\$(?!\$)/y },
  // Not "$5 and $10", "$5 or 10$" or "$HOME/$USER".
  { display: false, pattern: /(?<![\w$])\$(?!\s|\d[\d.,]* \p{L}{2})([^$`\n]{1,500})(?<![\s\\/:(])\$(?![\w${(])/uy },
];
const FORMULA_BLOCK = /^(?:\$\$([^$`]+)\$\$|\\\[(\s[^`]+?)\\\]|(\\begin\{([a-z]+\*?)\}[^`]+\\end\{\4\}))\s*$/;

function matchAt(pattern: RegExp, { src, pos, posMax }: StateInline): RegExpExecArray | undefined {
  pattern.lastIndex = pos;
  const match = pattern.exec(src);
  return match && pattern.lastIndex <= posMax ? match : undefined;
}

function asWritten(state: StateInline, silent: boolean): boolean {
  const marks = matchAt(AS_WRITTEN, state)?.[0];
  if (!marks) return false;
  if (!silent) state.pending += marks;
  state.pos += marks.length;
  return true;
}

function formula(state: StateInline, silent: boolean): boolean {
  for (const { display, pattern } of FORMULAS) {
    const [markup, content] = matchAt(pattern, state) ?? [];
    if (!markup) continue;
    if (!silent) Object.assign(state.push("formula", "math", 0), { markup, content, info: display ? "display" : "" });
    state.pos += markup.length;
    return true;
  }
  return false;
}

/** A formula on lines of its own, any of which might otherwise begin a list or underline a heading. */
function formulaBlock(state: StateBlock, first: number, limit: number, silent: boolean): boolean {
  const lineAt = (line: number): string => state.getLines(line, line + 1, state.blkIndent, false).trim();
  let markup = lineAt(first);
  if (!/^(?:\$\$|\\\[|\\begin\{)/.test(markup)) return false;
  for (let next = first + 1; next <= first + FORMULA_LINES && markup.length < 4000; next++) {
    const [whole, dollars, brackets, environment] =
      (/[$\]}]/.test(markup.slice(-1)) && FORMULA_BLOCK.exec(markup)) || [];
    const content = dollars ?? brackets ?? environment;
    if (whole && !brackets?.includes("\\]")) {
      if (silent) return true;
      Object.assign(state.push("formula", "math", 0), { markup, content, info: "display", block: true });
      state.line = next;
      return true;
    }
    const line = next < limit ? lineAt(next) : "";
    if (!line || line.startsWith("\\[")) break;
    markup += `\n${line}`;
  }
  return false;
}

interface Clock {
  until: number;
  steps: number;
}

/** What one text's parse is given, so that it throws once it has taken this long. */
export const deadlineIn = (ms: number): Env => ({ clock: { until: performance.now() + ms, steps: 0 } });

/** Counts work toward the deadline. As a rule of the parser, it matches nothing. */
export function spend({ env }: { env: Env }, steps = 1): false {
  const clock = env.clock as Clock;
  clock.steps += steps;
  if (clock.steps < STEPS_BETWEEN_LOOKS) return false;
  clock.steps = 0;
  if (performance.now() > clock.until) throw new RangeError("The text takes too long to parse.");
  return false;
}

/**
 * A parser of Markdown as models write it: arithmetic stays as written, a formula is a token, and a tag is only text.
 * Each parse needs a `deadlineIn`.
 */
export function markdownParser(): MarkdownIt {
  const parser = markdownIt({ breaks: true, maxNesting: 40 });
  parser.core.ruler.after("block", "too_deep", ({ tokens }) => {
    // The parser drops whatever lies deeper than its limit.
    if (tokens.some(({ level }) => level >= parser.options.maxNesting - 1)) throw new RangeError("Nested too deep.");
  });
  parser.block.ruler.before("table", "deadline", (state) => spend(state), { alt: ["paragraph", "reference"] });
  parser.block.ruler.after("fence", "formula", formulaBlock, { alt: ["paragraph"] });
  parser.inline.ruler.before("text", "deadline", (state) => spend(state));
  parser.inline.ruler.before("escape", "formula", formula);
  parser.inline.ruler.before("emphasis", "as_written", asWritten);
  return parser;
}

/** The text of a list's item, with the box of a task drawn. */
export const withBox = (text: string): string =>
  text.replace(/^\[([ xX])\] /, (_, mark) => (mark === " " ? "☐ " : "☑ "));
