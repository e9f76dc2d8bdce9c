import { sep } from "node:path";
import { plain } from "./markdown.js";

/**
 * A notice or an error can name a file in the home, and with it the user. A reader outside is not told where that is.
 * A home such as "/data" names nobody, and is left alone because an answer could well mean another folder by it.
 */
export function withoutHome(text: string, home: string): string {
  if (home.split(sep).length <= 2) return text;
  const folder = home + sep;
  return text.replaceAll(folder, "ROUNDTABLE_HOME/").replaceAll(plain(folder), "ROUNDTABLE_HOME/");
}
