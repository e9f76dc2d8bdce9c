import { constants, copyFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { parse } from "yaml";
import { decodeText } from "../../../../base/decode.js";
import { ensureHome } from "../../../../base/paths.js";
import type { Say } from "../../../../base/progress.js";
import { messageOf, Refusal } from "../../../../base/refusal.js";
import { configPath, parseConfig } from "../../../config/load.js";
import type { Config } from "../../../config/schema.js";

/** The settings in a config that loads, as the user wrote them, with no defaults filled in. */
export function writtenSettings(home: string): object {
  const path = configPath(home);
  return (existsSync(path) && parse(decodeText(readFileSync(path)), { merge: true })) || {};
}

/** Writes a config that is known to load. The one that was there is kept beside it, under a name that is said. */
export function writeConfig(home: string, text: string, say: Say): Config {
  const path = configPath(home);
  const config = parseConfig(text, "Nothing was changed, because a setting of yours does not fit the new config");
  try {
    ensureHome(home);
    if (existsSync(path)) {
      let number = 1;
      while (existsSync(`${path}.old-${number}`)) number++;
      copyFileSync(path, `${path}.old-${number}`, constants.COPYFILE_EXCL);
      say(`Your earlier config is kept as ${path}.old-${number}`);
    }
    writeFileSync(`${path}.${process.pid}`, text, { mode: 0o600, flush: true });
    renameSync(`${path}.${process.pid}`, path);
  } catch (error) {
    const mend = "Set ROUNDTABLE_HOME to a folder that you may write to.";
    throw new Refusal("unavailable", `${path} cannot be written (${messageOf(error)}). ${mend}`);
  }
  return config;
}
