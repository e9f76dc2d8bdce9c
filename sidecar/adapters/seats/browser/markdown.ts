import TurndownService from "turndown";
import { fence } from "../../../../base/text.js";

const ALIGNMENT_RULES: Record<string, string> = { left: ":---", center: ":---:", right: "---:" };

const converter = new TurndownService({ headingStyle: "atx", bulletListMarker: "-", emDelimiter: "*", hr: "---" });

const MARKUP_WITHIN_A_LINE = [
  /\\(?=[!-/:-@[-`{-~]|$)/,
  /`/,
  /(?<! )\*|\*(?! )/,
  /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
  /(?<=\S)~|~(?=~)/,
  /\](?=\()|^\[(?=.*\]:)/,
  /<(?=[A-Za-z/!?])|&(?=#?\w+;)/,
];
const MARKUP = new RegExp(MARKUP_WITHIN_A_LINE.map(({ source }) => source).join("|"), "gu");

// Turndown's own escapes would litter snake_case and [A] with backslashes, yet let <b> through as a tag.
converter.escape = (text) =>
  text
    .replace(MARKUP, "\\$&")
    .replace(/^(?:(?:-+|\+|#{1,6})(?= |$)|>)/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");

converter.addRule("code", {
  filter: "pre",
  replacement(_content, node) {
    const code = (node.textContent ?? "").replace(/\n$/, "");
    return `\n\n${fence(code, node.className)}\n\n`;
  },
});

converter.addRule("mathematics", {
  filter: (node) => node.nodeName === "VAR" && node.className.endsWith("-math"),
  replacement(_content, node) {
    const tex = node.textContent?.trim();
    return node.className === "display-math" ? `\n\n$$\n${tex}\n$$\n\n` : `$${tex}$`;
  },
});

converter.addRule("list item", {
  filter: "li",
  replacement(content, node) {
    const list = node.parentElement;
    const number = Number(list?.getAttribute("start") ?? 1) + Array.from(list?.children ?? []).indexOf(node);
    const marker = list?.nodeName === "OL" ? `${number}. ` : "- ";
    return `${marker}${content.trim().replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`)}\n`;
  },
});

converter.addRule("task", {
  filter: (node) => node.nodeName === "INPUT" && node.getAttribute("type") === "checkbox",
  replacement: (_content, node) => (node.hasAttribute("checked") ? "[x]" : "[ ]"),
});

converter.addRule("strikethrough", { filter: ["del", "s"], replacement: (content) => `~~${content}~~` });

converter.addRule("table", {
  filter: "table",
  replacement(_content, node) {
    const rows = Array.from(node.querySelectorAll("tr"), (row) => Array.from(row.children) as HTMLElement[]);
    const [head = [], ...body] = rows;
    const lines = [head.map(cellText), head.map(alignmentRule), ...body.map((row) => row.map(cellText))];
    return `\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n\n`;
  },
});

function cellText(cell: HTMLElement): string {
  return converter.turndown(cell).replaceAll("|", "\\|").replace(/ *\n+/g, "<br>");
}

function alignmentRule(cell: HTMLElement): string {
  const alignment = cell.getAttribute("align") ?? /text-align:\s*(\w+)/.exec(cell.getAttribute("style") ?? "")?.[1];
  return ALIGNMENT_RULES[alignment ?? ""] ?? "---";
}

/** Markdown from the HTML that `plainHtml` makes of an answer. */
export function toMarkdown(html: string): string {
  // An HTML parser drops a line break that directly follows <pre>.
  return converter.turndown(html.replace(/<pre[^>]*>(?=\n)/g, "$&\n"));
}
