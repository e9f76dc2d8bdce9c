import { readdir, rm } from "node:fs/promises";
import { join, parse } from "node:path";

export const screenshotsFolder = (home: string): string => join(home, "profiles", "screenshots");

/** A failed turn's screenshot can show its prompt, so it goes when the round does. The failure's message names it. */
export async function removeScreenshots(home: string, messages: readonly string[]): Promise<void> {
  const folder = screenshotsFolder(home);
  for (const file of await readdir(folder).catch(() => [])) {
    if (messages.some((message) => message.includes(`${parse(file).name}.png`)))
      await rm(join(folder, file), { force: true });
  }
}
