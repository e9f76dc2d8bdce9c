import type { ChatCommand } from "./commands.js";
import type { Message, Words } from "./message.js";

const MOST_CHATS = 100;
const DOUBLE_CLICK_MS = 5000;

/** What the chat keeps in mind while it waits for the answer to a question of its own. */
export interface Held {
  /** The words that it asked about. A command that comes without words takes these up. */
  message?: Words;
  /** What a plain yes would do. */
  onYes?: ChatCommand;
  /** The seat's question that the next words answer. */
  answering?: { item: string; chairOnly: boolean };
  /** The chat has only said that it waits, so an "ok" agrees to nothing. */
  waits?: boolean;
}

interface Last {
  message: Pick<Message, "id" | "reply" | "parent" | "text">;
  /** When it was acted on, in milliseconds of this process's clock. Absent if it changed nothing. */
  acted?: number;
  held?: Held;
}

/** By chat. These hold words, so they are never stored. */
export class LastMessages {
  private readonly chats = new Map<string, Last>();

  keep(chat: string, { id, reply, parent, text }: Message, didAct: boolean, held: Held | undefined): void {
    const last = { message: { id, reply, parent, text }, acted: didAct ? performance.now() : undefined, held };
    this.chats.delete(chat);
    const [oldest] = this.chats.set(chat, last).keys();
    if (oldest && this.chats.size > MOST_CHATS) this.chats.delete(oldest);
  }

  /** Nothing, if the message answers another reply than the one that asked, as on another branch of the chat. */
  heldFor(chat: string, { parent }: Message): Held | undefined {
    const { message, held } = this.chats.get(chat) ?? {};
    return typeof parent !== "string" || parent === (message?.reply ?? message?.id) ? held : undefined;
  }

  /** The id of the first click, if this message is the second: the same words to the same reply, within moments. */
  firstClick(chat: string, { text, parent, files }: Message): string | undefined {
    const last = this.chats.get(chat);
    if (last?.acted === undefined || typeof parent !== "string" || files?.length) return undefined;
    const isSame = last.message.text === text && last.message.parent === parent;
    return isSame && performance.now() - last.acted < DOUBLE_CLICK_MS ? last.message.id : undefined;
  }
}
