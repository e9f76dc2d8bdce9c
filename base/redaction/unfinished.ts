const TOKEN = /\(\?[:=]|[()|?]|\{\d+(?:,\d+)?\}|\[(?:\\.|[^\]\\])*\]|\\.|./g;
const STRUCTURE = /^[()|?{]/;

/**
 * Turns a pattern into one that matches wherever the original runs into the end of the text, and so might match
 * differently once more text has come. JavaScript's regular expressions cannot report that themselves.
 *
 * The pattern may use characters, classes, `(?:…)`, `|`, `?`, `{n,m}`, `$`, and `(?=…)` at the end of an alternative.
 */
export function unfinished(pattern: string): string {
  const lenient = pattern.replace(TOKEN, (token) => {
    if (token === "(?=") return "(?:";
    return STRUCTURE.test(token) ? token : `(?:${token}|$)`;
  });
  return `(?:${lenient})$`;
}
