import { randomUUID } from "node:crypto";
import { onTestFinished } from "vitest";
import { openServices } from "../../sidecar/app/services.js";
import { Conversation } from "../../sidecar/chat/conversation.js";
import type { Message, Reader } from "../../sidecar/chat/message.js";
import { type Caller, OPERATOR } from "../../sidecar/clerk/callers.js";
import { loadConfig } from "../../sidecar/config/load.js";
import { webuiMarkup } from "../../sidecar/doors/open-webui/markup.js";
import { tableHome } from "../stand-ins/table.js";

/** The stand-in table behind a conversation, for one test. */
export async function chatTable(...options: Parameters<typeof tableHome>) {
  const { home, server, close } = await tableHome(...options);
  const open = () => openServices({ home, config: loadConfig(home) });
  const services = open();
  const table = {
    home,
    server,
    services,
    conversation: new Conversation(services),
    async restart() {
      await table.services.close();
      table.services = open();
      table.conversation = new Conversation(table.services);
    },
    /** A chat in which each message answers the reply before it, unless `parent` says otherwise. */
    chat(caller: Caller = OPERATOR, chat: string = randomUUID()) {
      const reader: Reader = { caller, style: { markup: webuiMarkup } };
      let parent: string | null = null;
      function compose(text: string, more: Partial<Message> = {}): Message {
        const message = { chat, id: randomUUID(), reply: randomUUID(), parent, text, ...more };
        parent = message.reply;
        return message;
      }
      const send = async (message: Message, following = {}) => ({
        ...(await table.conversation.answer(message, reader, following)),
        message,
      });
      return { reader, compose, send, say: (text: string, more?: Partial<Message>) => send(compose(text, more)) };
    },
  };
  onTestFinished(async () => {
    await table.services.close();
    await close();
  });
  return table;
}

/** What Open WebUI shows, and gives its task model, before any fold is opened. */
export const outsideFolds = (text: string): string => text.replace(/<details>.*?<\/details>/gs, "");
