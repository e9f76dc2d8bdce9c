import type { Archive } from "../../../audit/types.js";
import type { Redactor } from "../../../base/redaction/redact.js";
import type { Config } from "../../config/schema.js";
import type { Texts } from "../../config/texts.js";
import type { Participant } from "../../protocol/setup.js";
import type { Clock } from "../clock.js";
import type { Presence } from "../presence.js";
import type { Queues } from "../queues.js";
import type { HandoffSender } from "./handoff.js";
import type { Recall } from "./recall.js";
import type { Seat } from "./seat.js";
import type { Sources } from "./sources.js";

/** Everything through which the clerk touches the world, so that a simulation can supply its own. */
export interface Ports {
  config: Config;
  archive: Archive;
  /** The same Seat each time for a key, or none if the config no longer has it. */
  seat(key: string): Promise<Seat | undefined>;
  memory: Recall;
  texts: Texts;
  presence: Presence;
  queues: Queues;
  clock: Clock;
  redactor: Redactor;
  /** Lower-case letters and digits. */
  newId(): string;
  sources?: Sources;
  handoffs?: HandoffSender;
  /** Erases the screenshots that these messages of failed turns name. */
  removeScreenshots?(messages: readonly string[]): Promise<void>;
  /** Awaited between slow steps, so that other rounds can run. */
  giveWay?(): Promise<void>;
  /** Told of each call as it starts. */
  calling?(round: string, seat: Participant): void;
  /** Why the last edit of the config is not in use. */
  configProblem?(): string | undefined;
  /** What every preflight must say just now. */
  notices?(): string[];
  /** For a fault that no caller is waiting to hear of. It is never given a round's words. */
  warn(message: string): void;
}
