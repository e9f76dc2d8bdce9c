// Code must reach the Copy button as the model wrote it, so it cannot be defused as prose is. Open WebUI's parser
// differs from ours at the edges, so code is written out again in a form that it cannot take for anything else.
import markdownIt, { type Token } from "markdown-it";
import { fence } from "../../../base/text.js";

const LIVE_LANGUAGE = /^(?:html|svg|xml|mermaid|vega)/i;
/** The gap inside whatever would load or draw something, if it were read as prose. */
export const LIVE =
  /(?<=<)(?=\/?(?:video|audio|iframe|status|file|details)|[@#$]\w)|(?<=!)(?=\[)|(?<=\{)(?=\{\w+_FILE_ID)/gi;
/** Open WebUI finds fences in lists and quotations loosely, and there it rewrites tabs and lines of dashes. */
const UNSAFE_WHEN_NESTED = /```|~~~|:::|\$\$|\\\[|\\begin|\t|^ *[-=]+ *$/m;
const LEADING_TAB = /^ *\t/m;
/** Matches a language and its code: a Makefile, named as one or not, tab-separated values, or a here-document. */
const TABS_MATTER = /^(?:(?:make|makefile|mk|tsv)\n|(?:|sh|bash)\n[\s\S]*?(?:<<-|:\n\t))/i;

export const WORD_JOINER = "\u2060";

const parser = markdownIt({ maxNesting: 20 }).disable(["reference", "table", "lheading"]);

/**
 * Open WebUI turns the tabs that begin a line into spaces, which breaks a Makefile. But from each line of an indented
 * fence it takes one blank of any kind, so a no-break space shields them. Other parsers keep that space, so this is
 * only for code that would break without it. The joiner keeps the indent from being trimmed off a reply.
 */
function keepingTabs(block: string): string {
  const lines = block.split("\n").map((line) => (LEADING_TAB.test(line) ? "\u00a0" : " ") + line);
  return [WORD_JOINER, "", ...lines].join("\n");
}

/** A block stays in its list or quotation where that is safe. Otherwise it stands alone, at the margin. */
function codeBlock({ content, info, level }: Token, firstLine: string): { text: string; alone: boolean } {
  const language = /^[\w+#.-]*/.exec(info.trim())?.[0] ?? "";
  const text = fence(content.replace(/\n$/, ""), LIVE_LANGUAGE.test(language) ? `text ${language}` : language);
  const margin = /^[ >]+(?=```|~~~)/.exec(firstLine)?.[0];
  if (TABS_MATTER.test(`${language}\n${content}`) && LEADING_TAB.test(content))
    return { text: keepingTabs(text), alone: true };
  if (level === 0 || !margin || content.search(LIVE) >= 0 || UNSAFE_WHEN_NESTED.test(content))
    return { text, alone: true };
  // Four spaces in, no line of it can begin a block outside its list.
  const indent = margin.endsWith(">") ? `${margin} ` : margin.padStart(margin.includes(">") ? 0 : 4);
  return { text: indent + text.replaceAll("\n", `\n${indent}`), alone: false };
}

/** The text with each code block closed and made plain, and all between them passed through `prose`. */
export function aroundCode(markdown: string, prose: (text: string) => string): string {
  const source = markdown.replace(/\r\n?/g, "\n");
  const tokens: Token[] = [];
  if (/```|~~~| {4}|\t/.test(source)) parser.block.parse(source, parser, {}, tokens);
  const lines = source.split("\n");
  const parts: string[] = [];
  let reached = 0;
  for (const token of tokens) {
    if (token.tag !== "code" || !token.map) continue;
    const [from, to] = token.map;
    const { text, alone } = codeBlock(token, lines[from] ?? "");
    if (from > reached) parts.push(prose(lines.slice(reached, from).join("\n")));
    parts.push(`${alone && lines[from - 1] ? "\n" : ""}${text}${alone && lines[to] ? "\n" : ""}`);
    reached = to;
  }
  if (reached < lines.length) parts.push(prose(lines.slice(reached).join("\n")));
  return parts.join("\n");
}
