import { LIMITS } from "../../base/limits.js";
import { isRefusal, Refusal } from "../../base/refusal.js";
import { paragraphs } from "../../base/text.js";
import { sentence } from "../present/style.js";
import type { RoundView } from "../present/view.js";
import { HUMAN } from "../protocol/setup.js";
import { type Names, readCommands } from "./commands.js";
import { Exchange } from "./exchange.js";
import { type Held, LastMessages } from "./held.js";
import { digest, type Link, Links } from "./links.js";
import type { ChatServices, Message, Reader, Reply } from "./message.js";
import { keepForQuestion, obey } from "./obey.js";
import { open } from "./opening.js";
import { mustTakePrivateWords } from "./private-words.js";
import { readPlainWords, readTyped } from "./reading.js";
import { Replaced } from "./replaced.js";
import { type Head, plainReply, readFooter, replyOf } from "./reply.js";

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
type Result = { reply: Reply } | ({ round: string } & Head);

/** A person's messages as commands, and rounds as replies, for every chat door. */
export class Conversation {
  /** One message of a chat is acted on at a time. */
  private readonly busy = new Map<string, Promise<unknown>>();
  private readonly last = new LastMessages();
  private readonly replaced = new Replaced();

  constructor(private readonly services: ChatServices) {}

  /** Acts on the message, follows its round until that rests, and gives the reply. A refusal is a reply too. */
  async answer(message: Message, reader: Reader, following: Following = {}): Promise<Reply> {
    try {
      const result = await this.inTurn(message, reader, (links) => this.act(message, reader, links));
      if ("reply" in result) return result.reply;
      const view = await this.follow(result.round, reader, following);
      return await this.replyAbout(view, message, reader, result, !following.signal?.aborted);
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
    return this.replyAbout(view, message, reader, { notes: [] }, true);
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
    const chat = digest(reader.caller.id, message.chat);
    const replyId = message.reply ?? message.id;
    await this.adoptIfCloned(message, reader, links);
    const link = linkAnswered(message, links);
    const done = links.find("message", handleOf(message)) ?? (await this.asSecondClick(chat, message, links));
    if (done) {
      if (!links.find("reply", replyId)) await links.add("reply", replyId, done.round ? done : link);
      return done.round ? { round: done.round, notes: [] } : { reply: plainReply("That is done already.", "Done") };
    }

    const held = this.last.heldFor(chat, message);
    const { services, replaced } = this;
    const exchange = new Exchange({ services, reader, message, links, replaced, link, held });
    let refused = false;
    try {
      await this.read(message, reader, exchange, link, held);
    } catch (error) {
      exchange.notes.push(warning(error, reader));
      refused = true;
    }
    const { round, notes, acted, ask, agreed } = exchange;
    const shows = exchange.shows && !ask;
    this.last.keep(chat, message, acted, refused ? held : (ask?.held ?? exchange.kept));
    // A message that was only refused can be tried again.
    if (acted || (shows && !refused)) await links.add("message", handleOf(message), shows ? { round, agreed } : {});
    // After a question that was refused or taken back, "go" must not confirm the preflight of an older one.
    const isStale = shows || refused || ask?.withdraws || round !== link.round;
    await links.add("reply", replyId, { round, agreed, shown: isStale ? undefined : link.shown });
    if (shows && round)
      return {
        round,
        notes,
        turnsRead: acted && exchange.onlyRuled && round === link.round ? link.shown?.turns : undefined,
      };
    const text = paragraphs(...notes, ask && sentence(ask.text, reader.style));
    return { reply: plainReply(text, refused || ask ? "Nothing was sent" : "Done", ask?.steps) };
  }

  private async adoptIfCloned({ parent, reply }: Message, { caller }: Reader, links: Links): Promise<void> {
    if (!parent || !reply || links.find("reply", parent)) return;
    const mayOpen = (round: string): Promise<boolean> =>
      this.services.clerk.view(round, caller).then(
        () => true,
        (error: unknown) => isRefusal(error) && error.code === "locked",
      );
    await links.adopt(parent, mayOpen);
  }

  /** The second of a double click is known from then on as the first is. */
  private async asSecondClick(chat: string, message: Message, links: Links): Promise<Link | undefined> {
    const id = this.last.firstClick(chat, message);
    const first = id === undefined ? undefined : links.find("message", handleOf({ ...message, id }));
    if (first) await links.add("message", handleOf(message), first);
    return first;
  }

  private async read(
    message: Message,
    reader: Reader,
    exchange: Exchange,
    { shown }: Link,
    held?: Held,
  ): Promise<void> {
    if (Buffer.byteLength(message.text) > LIMITS.replyBytes) {
      throw new Refusal(
        "too_large",
        "That message is over the limit: an agenda may be 1 MB. Attach long text as a file.",
      );
    }
    const typed = readCommands(message.text, this.names());
    if (typed && message.files?.length && !typed.some((command) => command.type === "new_topic" && command.text))
      throw new Refusal("invalid", "A file goes with a question, and that was a command. Send the command by itself.");
    // Other commands need no round, and "new topic" must get past one that is locked.
    const needsRound = !typed || typed[0]?.type === "go" || typed[0]?.type === "rule";
    const view = needsRound ? await exchange.load() : undefined;
    const situation = { view, shown, held, mayRemember: reader.caller.role === "operator" };
    const { commands, ask, note } = typed ? readTyped(typed, message, situation) : readPlainWords(message, situation);
    const confides = (commands ?? typed)?.some((command) => "chairOnly" in command && command.chairOnly);
    if (confides || ask?.confides) mustTakePrivateWords(reader.caller);
    if (note) exchange.note(note);
    if (ask) exchange.ask = ask;
    else if (!commands) await open(exchange, message);
    else {
      for (const command of commands) await obey(exchange, command);
      keepForQuestion(exchange, commands);
    }
  }

  private names(): Names {
    const { config, clerk } = this.services;
    const seats = Object.entries(config.seats).map(([key, { name }]) => ({ key, name: name ?? key }));
    return {
      seats: [...seats, HUMAN],
      targets: Object.keys(config.tables).flatMap((table) => clerk.handoffTargets(table)),
    };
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

  private replyAbout(view: RoundView, message: Message, reader: Reader, head: Head, isRead: boolean): Promise<Reply> {
    const targets = reader.caller.role === "guest" ? [] : this.services.clerk.handoffTargets(view.table);
    return this.inTurn(message, reader, async (links) => {
      const replyId = message.reply ?? message.id;
      const { agreed, shown: before } = links.find("reply", replyId) ?? {};
      const repeated = before?.version === view.version;
      const shown = { version: view.version, turns: view.turns.length };
      if (isRead && !repeated && view.status !== "running")
        await links.add("reply", replyId, { round: view.id, shown, agreed });
      return { ...replyOf(view, reader, head, targets), repeated };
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

function warning(error: unknown, { style }: Reader): string {
  if (!isRefusal(error)) throw error;
  return `⚠️ ${sentence(error.code === "locked" ? LOCKED : error.message, style)}`;
}
