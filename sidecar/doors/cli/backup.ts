import { homePath } from "../../../base/paths.js";
import { backUpHome } from "../../app/backup.js";
import { print } from "./terminal.js";

export async function backUp(folder: string): Promise<void> {
  const backup = await backUpHome(homePath(), folder);
  print(`The home is copied to ${backup}. It holds your keys and notes, so keep it private.`);
  print("To use it, here or on another machine, set ROUNDTABLE_HOME to that folder.");
}
