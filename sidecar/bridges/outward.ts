import { sep } from "node:path";
import { plain } from "../protocol/report.js";

/** A notice or an error can name a file in the home. A reader outside this machine is not told where that is. */
export function withoutHome(text: string, home: string): string {
  const folder = home + sep;
  return text.replaceAll(folder, "ROUNDTABLE_HOME/").replaceAll(plain(folder), "ROUNDTABLE_HOME/");
}
