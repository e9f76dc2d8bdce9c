import { statSync } from "node:fs";
import { messageOf } from "../../base/refusal.js";
import { CONFIG_FILE, configPath, parseConfig, readConfigText } from "./load.js";
import type { Config } from "./schema.js";

/** Differs after any write to the file, or its replacement. */
export function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return "";
  }
}

/** The home's config as its file now stands, or the last good one while the file has a mistake. */
export class LiveConfig {
  private stamp = "";
  private mistake?: string;
  private readonly listeners: ((now: Config, before: Config) => void)[] = [];

  constructor(
    private readonly home: string,
    private config: Config,
    private readonly warn: (message: string) => void,
  ) {}

  /** The same object until a setting changes. */
  get current(): Config {
    this.refresh();
    return this.config;
  }

  /** Why the file is not in use, with the line. */
  get problem(): string | undefined {
    this.refresh();
    return this.mistake;
  }

  /** What a listener throws is logged. */
  onChange(listener: (now: Config, before: Config) => void): void {
    this.listeners.push(listener);
  }

  refresh(): void {
    const stamp = stampOf(configPath(this.home));
    if (stamp === this.stamp) return;
    this.stamp = stamp;
    const before = this.config;
    try {
      const text = readConfigText(this.home);
      // An editor empties or removes a file on the way to saving it.
      if (!text.trim() && Object.keys(before.seats).length > 0) throw new Error(`${CONFIG_FILE} is empty or gone.`);
      const config = parseConfig(text, CONFIG_FILE);
      this.mistake = undefined;
      if (JSON.stringify(config) === JSON.stringify(before)) return;
      this.config = config;
    } catch (error) {
      this.mistake = `Your last edit is not in use, and the settings from before it still are. ${messageOf(error)}`;
      this.warn(this.mistake);
      return;
    }
    for (const listener of this.listeners) {
      try {
        listener(this.config, before);
      } catch (error) {
        this.warn(messageOf(error));
      }
    }
  }
}
