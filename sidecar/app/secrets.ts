import { createRedactor, type Redactor } from "../../base/redaction/redact.js";
import { messageOf } from "../../base/refusal.js";
import { handoffSecrets } from "../adapters/handoff/targets.js";
import { SHORTEST_SECRET, secretsOf } from "../adapters/seats/secrets.js";
import { keysPath, readKeys, type StoredKeys } from "../config/keys.js";
import { type LiveConfig, stampOf } from "../config/live.js";
import type { Config } from "../config/schema.js";

/** The stored keys as they now stand, and a redactor that knows every secret that the settings have held. */
export class Secrets {
  private readonly known: Set<string>;
  private last?: { config: Config; stamp: string; keys: StoredKeys; redactor: Redactor; problem?: string };

  constructor(
    private readonly home: string,
    private readonly live: LiveConfig,
    private readonly env: NodeJS.ProcessEnv,
    others: readonly string[],
  ) {
    this.known = new Set(others);
  }

  get current(): { keys: StoredKeys; redactor: Redactor; problem?: string } {
    const config = this.live.current;
    const stamp = stampOf(keysPath(this.home));
    if (this.last?.config === config && this.last.stamp === stamp) return this.last;
    const { keys, problem } = this.read();
    for (const secret of [
      ...handoffSecrets(config, this.env),
      ...Object.values(config.seats).flatMap((seat) => secretsOf(seat, this.env)),
      ...Object.values(keys).filter((key) => key.length >= SHORTEST_SECRET),
    ])
      this.known.add(secret);
    this.last = { config, stamp, keys, problem, redactor: createRedactor([...this.known]) };
    return this.last;
  }

  private read(): { keys: StoredKeys; problem?: string } {
    try {
      return { keys: readKeys(this.home) };
    } catch (error) {
      return { keys: {}, problem: messageOf(error) };
    }
  }
}
