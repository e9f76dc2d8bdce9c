import { LIMITS } from "../../base/limits.js";
import { isRefusal, Refusal } from "../../base/refusal.js";
import { paragraphs } from "../../base/text.js";
import { sentence } from "../present/style.js";
import { isOpen } from "../protocol/ledger.js";
import { HUMAN } from "../protocol/setup.js";
import type { RoundView } from "../protocol/view.js";
import { type ChatCommand, isAssent, type Names, readCommands } from "./commands.js";
import { Exchange } from "./exchange.js";
import { digest, type Link, Links } from "./links.js";
import type { ChatServices, Message, Reader, Reply } from "./message.js";
import { awaitedTurns, type NextStep, waitsForRulings } from "./next-steps.js";
import { plainReply, readFooter, replyOf } from "./reply.js";
import { openerOf } from "./request.js";

const MOST_UNCLEAR_MESSAGES = 100;
const LOCKED =
  'This round is in the vault. Unlock it with "roundtable resume" and its id in a terminal. ' +
  'Never type the passphrase in a chat. To ask something else, say "new topic".';

export interface Following {
  /** Ends the following, never the round. The reply then says how the round stands. */
  signal?: AbortSignal;
  /** Called at each change while the round runs, streamed text included. See `statusLine` and `showLive`. */
  onChange?(view: RoundView): void | Promise<void>;
}

/** What came of a message: a whole reply, or a round to follow and notes for the head of its reply. */
type Result = { reply: Reply } | { round: string; notes: string[] };

/** A person's messages as commands, and rounds as replies, for every chat door. */
export class Conversation {
  /** One message of a chat is acted on at a time. */
  private readonly busy = new Map<string, Promise<unknown>>();
  /** By chat. These hold words, so they are never stored. */
  private readonly unclear = new Map<string, Message>();

  constructor(private readonly services: ChatServices) {}

  /** Acts on the message, follows its round until that rests, and gives the reply. A refusal is a reply too. */
  async answer(message: Message, reader: Reader, following: Following = {}): Promise<Reply> {
    try {
      const result = await this.inTurn(message, reader, (links) => this.act(message, reader, links));
      if ("reply" in result) return result.reply;
      const view = await this.follow(result.round, reader, following);
      return await this.replyAbout(view, message, reader, result.notes, !following.signal?.aborted);
    } catch (error) {
      return plainReply(warning(error, reader), "Nothing was sent");
    }
  }

  /** For a door's own Stop button: stops the round that this message is following, if it still runs. */
  async stop(message: Message, reader: Reader): Promise<Reply> {
    const { clerk } = this.services;
    const round = await this.inTurn(message, reader, async (links) => links.find("message", handleOf(message))?.round);
    if (!round) return plainReply("Stopped.", "Stopped");
    const running = (await clerk.view(round, reader.caller)).status === "running";
    const view = await (running
      ? clerk.command(round, { type: "stop" }, reader.caller)
      : clerk.view(round, reader.caller));
    return this.replyAbout(view, message, reader, [], true);
  }

  private inTurn<T>(message: Message, { caller }: Reader, work: (links: Links) => Promise<T>): Promise<T> {
    const chat = digest(caller.id, message.chat);
    const run = async (): Promise<T> => work(await Links.open(this.services.home, chat));
    const turn = (this.busy.get(chat) ?? Promise.resolve()).then(run, run).finally(() => {
      if (this.busy.get(chat) === turn) this.busy.delete(chat);
    });
    this.busy.set(chat, turn);
    return turn;
  }

  private async act(message: Message, reader: Reader, links: Links): Promise<Result> {
    const replyId = message.reply ?? message.id;
    const done = links.find("message", handleOf(message));
    if (done?.round) {
      if (!links.find("reply", replyId)) await links.add("reply", replyId, { round: done.round });
      return { round: done.round, notes: [] };
    }
    const link = linkAnswered(message, links);
    if (done) {
      await links.add("reply", replyId, link);
      return { reply: plainReply("That is done already.", "Done") };
    }

    const chat = digest(reader.caller.id, message.chat);
    const exchange = new Exchange({
      services: this.services,
      reader,
      message,
      links,
      link,
      unclear: this.unclear.get(chat),
    });
    let steps: NextStep[] = [];
    let refused = false;
    try {
      steps = await this.read(message, exchange);
    } catch (error) {
      exchange.notes.push(warning(error, reader));
      refused = true;
    }
    if (steps.length > 0) this.holdUnclear(chat, message);
    else if (!refused) this.unclear.delete(chat);

    const { round, notes, shows, acted } = exchange;
    // A message that was only refused can be tried again.
    if (acted || (shows && !refused)) await links.add("message", handleOf(message), shows ? { round } : {});
    // After a refused question, "go" must not confirm the preflight of an older one.
    await links.add("reply", replyId, {
      round,
      shown: shows || refused || round !== link.round ? undefined : link.shown,
    });
    if (shows && round) return { round, notes };
    return {
      reply: plainReply(paragraphs(...notes), refused || steps.length > 0 ? "Nothing was sent" : "Done", steps),
    };
  }

  /** Carries the message out, or gives the ways in which it could be meant. */
  private async read(message: Message, exchange: Exchange): Promise<NextStep[]> {
    if (Buffer.byteLength(message.text) > LIMITS.replyBytes) {
      throw new Refusal(
        "too_large",
        "That message is over the limit: an agenda may be 1 MB. Attach long text as a file.",
      );
    }
    const assents = isAssent(message.text) && (await exchange.load())?.status === "preflight";
    const commands: ChatCommand[] | undefined = assents ? [{ type: "go" }] : readCommands(message.text, this.names());
    if (commands) {
      if (message.files?.length && !commands.some((command) => command.type === "new_topic" && command.text)) {
        throw new Refusal(
          "invalid",
          "A file goes with a question, and that was a command. Send the command by itself.",
        );
      }
      for (const command of commands) await exchange.obey(command);
      return [];
    }
    const view = await exchange.load();
    const meanings = view && !message.files?.length && !openerOf(message, view).kind ? meaningsAt(view) : [];
    if (meanings.length === 0) await exchange.open(message);
    else
      exchange.note(
        "This round is waiting for you. Was that meant for it, or is it a new question? Nothing has been sent.",
      );
    return meanings;
  }

  private names(): Names {
    const { config, clerk } = this.services;
    const seats = Object.entries(config.seats).map(([key, { name }]) => ({ key, name: name ?? key }));
    return {
      seats: [...seats, HUMAN],
      targets: Object.keys(config.tables).flatMap((table) => clerk.handoffTargets(table)),
    };
  }

  private holdUnclear(chat: string, message: Message): void {
    this.unclear.set(chat, message);
    const [oldest] = this.unclear.keys();
    if (oldest && this.unclear.size > MOST_UNCLEAR_MESSAGES) this.unclear.delete(oldest);
  }

  private async follow(round: string, { caller }: Reader, { signal, onChange }: Following): Promise<RoundView> {
    const { clerk } = this.services;
    if (!onChange) return clerk.atRest(round, caller, signal);
    for await (const view of clerk.watch(round, caller, signal)) {
      if (view.status !== "running") return view;
      await onChange(view);
    }
    return clerk.view(round, caller);
  }

  private replyAbout(
    view: RoundView,
    message: Message,
    reader: Reader,
    notes: string[],
    isRead: boolean,
  ): Promise<Reply> {
    const targets = reader.caller.role === "guest" ? [] : this.services.clerk.handoffTargets(view.table);
    return this.inTurn(message, reader, async (links) => {
      const replyId = message.reply ?? message.id;
      const repeated = links.find("reply", replyId)?.shown?.version === view.version;
      const shown = { version: view.version, turns: view.turns.length };
      if (isRead && !repeated && view.status !== "running")
        await links.add("reply", replyId, { round: view.id, shown });
      return { ...replyOf(view, reader, notes, targets), repeated };
    });
  }
}

/** One message can go to several tables side by side. */
const handleOf = ({ id, table = "", mentor = false }: Message): string => JSON.stringify([id, table, mentor]);

function linkAnswered({ parent, previousReply }: Message, links: Links): Link {
  if (previousReply !== undefined) {
    const footer = readFooter(previousReply);
    return footer ? { round: footer.round, shown: footer } : {};
  }
  if (parent === undefined) return links.latest() ?? {};
  // A reply that is not known here, such as another model's, showed nothing that "go" could confirm.
  return parent === null ? {} : (links.find("reply", parent) ?? { round: links.latest()?.round });
}

/** What words that are no command could mean, besides a new question, while the round waits for the operator. */
function meaningsAt(view: RoundView): NextStep[] {
  const awaited = awaitedTurns(view);
  const inTalk = view.procedure === "parley" && (view.status === "gated" || view.status === "paused");
  const items = waitsForRulings(view) ? view.items.filter(isOpen).slice(0, 3) : [];
  const meanings = [
    ...items.map(({ id }) => ({ say: `answer ${id}`, does: `if it answers item ${id}` })),
    ...awaited.slice(0, 4).map(({ seat }) => ({
      say: awaited.length > 1 ? `say as ${seat}` : "say",
      does: "if it is the turn that is awaited",
    })),
    ...(awaited.length === 0 && (inTalk || waitsForRulings(view))
      ? [{ say: "say", does: "to put it to the seats as a remark" }]
      : []),
  ];
  return meanings.length > 0 ? [...meanings, { say: "new question", does: "to open a new round with it" }] : [];
}

function warning(error: unknown, { style }: Reader): string {
  if (!isRefusal(error)) throw error;
  return `⚠️ ${sentence(error.code === "locked" ? LOCKED : error.message, style)}`;
}
