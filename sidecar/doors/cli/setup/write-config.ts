import { existsSync, readFileSync } from "node:fs";
import { ensureHome } from "../../../../base/paths.js";
import type { Say } from "../../../../base/progress.js";
import { replaceFile } from "../../../../base/replace-file.js";
import { writtenAt } from "../../../config/edit.js";
import { configPath, parseConfig, readConfigText } from "../../../config/load.js";
import type { Config } from "../../../config/schema.js";

/** The settings in a config that loads, as the user wrote them, with no defaults filled in. */
export function writtenSettings(home: string): object {
  return writtenAt(readConfigText(home)) ?? {};
}

/** Writes a config that is known to load. The one that was there is kept beside it, under a name that is said. */
export function writeConfig(home: string, text: string, say: Say): Config {
  const path = configPath(home);
  const config = parseConfig(text, "Nothing was changed, because a setting of yours does not fit the new config");
  if (existsSync(path)) {
    let number = 1;
    while (existsSync(`${path}.old-${number}`)) number++;
    replaceFile(`${path}.old-${number}`, readFileSync(path));
    say(`Your earlier config is kept as ${path}.old-${number}`);
  }
  replaceFile(path, text);
  ensureHome(home);
  return config;
}
