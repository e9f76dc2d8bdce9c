import { createHash } from "node:crypto";
import { appendFile, mkdir, readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { isObject, jsonOf } from "../../base/json.js";
import { Refusal } from "../../base/refusal.js";

const FORMAT = 1;

const linkSchema = z.object({
  /** Absent after "new topic". */
  round: z.string().optional(),
  /** How far the round had come in the reply, if the reply was finished and showed it. */
  shown: z.object({ version: z.int(), turns: z.int() }).optional(),
  /** The terms on which this thread's follow-ups go without asking. See agreement.ts. */
  agreed: z.array(z.string()).optional(),
});
const lineSchema = linkSchema.extend({ format: z.int(), of: z.enum(["message", "reply"]), id: z.string() });

export type Link = z.infer<typeof linkSchema>;
type Line = z.infer<typeof lineSchema>;

export const digest = (...parts: string[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);

/**
 * What ties one chat to its rounds: the messages that have been acted on, and the round that each reply was about.
 * The file holds only hashed ids and counts, never a word of the chat. Losing a line costs at most one more "go".
 */
export class Links {
  private constructor(
    private readonly path: string,
    private readonly lines: Line[],
  ) {}

  static async open(home: string, chat: string): Promise<Links> {
    const path = join(home, "chats", `${chat}.jsonl`);
    return new Links(path, readLines(await readFile(path, "utf8").catch(orNone(""))));
  }

  /**
   * A cloned chat has an id of its own and its original's messages. This takes over the links of the chat that holds
   * the reply, if the reader may open that reply's round.
   */
  async adopt(reply: string, mayOpen: (round: string) => Promise<boolean>): Promise<void> {
    const folder = dirname(this.path);
    for (const name of await readdir(folder).catch(orNone([]))) {
      const text = await readFile(join(folder, name), "utf8").catch(orNone(""));
      const original = new Links(name, text.includes(digest(reply)) ? readLines(text) : []);
      const round = original.find("reply", reply)?.round;
      if (round && (await mayOpen(round))) return this.append(original.lines);
    }
  }

  find(of: Line["of"], id: string): Link | undefined {
    const hashed = digest(id);
    return this.lines.findLast((line) => line.of === of && line.id === hashed);
  }

  /** The newest reply's link. An older reply that is finished late does not count as newer. */
  latest(): Link | undefined {
    const replies = new Map(this.lines.filter(({ of }) => of === "reply").map((line) => [line.id, line]));
    return [...replies.values()].at(-1);
  }

  add(of: Line["of"], id: string, { round, shown, agreed }: Link): Promise<void> {
    return this.append([{ format: FORMAT, of, id: digest(id), round, shown, agreed }]);
  }

  private async append(lines: readonly Line[]): Promise<void> {
    await mkdir(dirname(this.path), { recursive: true, mode: 0o700 });
    // The line feed comes first, so that a line torn by a crash cannot spoil the next.
    await appendFile(this.path, lines.map((line) => `\n${JSON.stringify(line)}`).join(""), { mode: 0o600 });
    for (const line of lines) this.lines.push(line);
  }
}

const orNone =
  <T>(none: T) =>
  (error: NodeJS.ErrnoException): T => {
    if (error.code === "ENOENT") return none;
    throw error;
  };

const readLines = (text: string): Line[] => text.split("\n").flatMap(readLine);

function readLine(text: string): Line[] {
  const value = jsonOf(text);
  if (isObject(value) && typeof value.format === "number" && value.format > FORMAT) {
    throw new Refusal("invalid", "This chat was last used with a newer Round Table. Upgrade, or start a new chat.");
  }
  const line = lineSchema.safeParse(value).data;
  return line ? [line] : [];
}
