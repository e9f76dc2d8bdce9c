export interface Line {
  text: string;
  /** It is a code fence, or lies inside one. */
  code: boolean;
}

/** A Markdown text line by line. Joined with line feeds, the lines give the text again. */
export function linesOf(markdown: string): Line[] {
  let open = "";
  return markdown.split("\n").map((text) => {
    const [, marks = "", rest = ""] = /^[ \t]{0,12}(`{3,}|~{3,})(.*)/.exec(text) ?? [];
    const wasOpen = open !== "";
    if (!wasOpen && !(marks.startsWith("`") && rest.includes("`"))) open = marks;
    else if (wasOpen && marks.startsWith(open) && !rest.trim()) open = "";
    return { text, code: wasOpen || open !== "" };
  });
}

export const joined = (lines: readonly Line[]): string => lines.map(({ text }) => text).join("\n");

/** A line of a form, without the bullet and the emphasis that models put around its keywords. */
export const bare = (line: string): string =>
  line
    .replace(/^[\s#•-]{0,12}(?:\* )?/, "")
    .replace(/^.{0,48}/, (start) => start.replace(/\*\*|__|^[*`]|`(?=[:\s]|$)(?<=^[^"“]*[A-Z]`)/g, ""))
    .trim();
