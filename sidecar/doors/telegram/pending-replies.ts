import { join } from "node:path";
import { z } from "zod";
import { localDisk } from "../../../audit/local-disk.js";
import { jsonOf } from "../../../base/json.js";
import { Refusal } from "../../../base/refusal.js";

const FORMAT = 1;
/** Telegram sends again at most one batch of updates. */
const MOST_HANDLED = 100;

const pendingSchema = z.object({
  user: z.int(),
  update: z.int(),
  /** The id of the message that shows its progress. */
  status: z.int().optional(),
});

const fileSchema = z.object({
  version: z.literal(FORMAT),
  bot: z.string(),
  /** Not an offset: after a quiet week Telegram numbers its updates anew, from anywhere. */
  handled: z.array(z.int()),
  /** Updates that were acted on, and whose replies have not arrived whole. */
  owed: z.array(pendingSchema),
  /** By user: their latest update, and the id of the last message of its reply once that has arrived. */
  latest: z.record(z.string(), z.object({ update: z.int(), answered: z.int().optional() })),
});

export type PendingReply = z.infer<typeof pendingSchema>;
type Stored = z.infer<typeof fileSchema>;

/** What the Telegram door must know after a restart. It holds numbers only, never a word of a chat. */
export class PendingReplies {
  private saving: Promise<void> = Promise.resolve();

  private constructor(
    private readonly path: string,
    private readonly stored: Stored,
  ) {}

  /** A damaged file, or another bot's, counts as none: the conversation itself never acts on a message twice. */
  static async open(home: string, bot: string): Promise<PendingReplies> {
    const path = join(home, "telegram.json");
    const value = jsonOf(String((await localDisk.read(path)) ?? ""));
    if (z.object({ version: z.number().gt(FORMAT) }).safeParse(value).success) {
      throw new Refusal("invalid", `${path} is from a newer Round Table. Upgrade, or delete that file.`);
    }
    const stored = fileSchema.safeParse(value).data;
    return new PendingReplies(
      path,
      stored?.bot === bot ? stored : { version: FORMAT, bot, handled: [], owed: [], latest: {} },
    );
  }

  get owed(): readonly PendingReply[] {
    return this.stored.owed;
  }

  isHandled(update: number): boolean {
    return this.stored.handled.includes(update);
  }

  /** Whether the reply to the user's latest message stood whole in the chat before they wrote `message`. */
  wasAnsweredBefore(user: number, message: number): boolean {
    return (this.stored.latest[user]?.answered ?? Number.POSITIVE_INFINITY) < message;
  }

  add(pending: PendingReply): Promise<void> {
    this.stored.handled = [...this.stored.handled, pending.update].slice(-MOST_HANDLED);
    this.stored.owed = [...this.stored.owed, pending];
    this.stored.latest[pending.user] = { update: pending.update };
    return this.save();
  }

  noteStatus(pending: PendingReply, status: number): Promise<void> {
    pending.status = status;
    return this.save();
  }

  /** `answered` is absent if the reply was given up, or left to a later message. */
  settle(pending: PendingReply, answered?: number): Promise<void> {
    this.stored.owed = this.stored.owed.filter((other) => other !== pending);
    const latest = this.stored.latest[pending.user];
    if (latest?.update === pending.update) latest.answered = answered;
    return this.save();
  }

  private save(): Promise<void> {
    const write = (): Promise<void> => localDisk.replace(this.path, `${JSON.stringify(this.stored)}\n`);
    this.saving = this.saving.then(write, write);
    return this.saving;
  }
}
