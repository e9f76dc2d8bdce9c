import { isRefusal, Refusal } from "../../base/refusal.js";
import type { RoundRequest } from "../clerk/request.js";
import { foldBlocks, listed, sentence } from "../present/style.js";
import type { Command } from "../protocol/commands.js";
import { type Item, rulingWord } from "../protocol/ledger.js";
import { hasEnded } from "../protocol/status.js";
import type { RoundView } from "../protocol/view.js";
import type { ChatCommand } from "./commands.js";
import { HELP } from "./help.js";
import { digest, type Link, type Links } from "./links.js";
import type { ChatServices, Message, Reader } from "./message.js";
import { protocolCommands } from "./protocol-commands.js";
import { requestOf } from "./request.js";

const CALLS_SEATS: readonly Command["type"][] = ["go", "pass", "retry"];

function afterRulingOnAll(items: readonly Item[]): string {
  const left = items.filter(({ ruling }) => !ruling).map(({ id }) => id);
  return left.length > 0
    ? `Left open, since the text does not hold the quotation: ${listed(left)}. The rest have their ruling.`
    : "Every open item has its ruling.";
}

export interface Setting {
  services: ChatServices;
  reader: Reader;
  message: Message;
  links: Links;
  /** What the reply that is being answered showed. */
  link: Link;
  /** The message before this one, if the reply to it asked whether it was an answer or a new question. */
  unclear?: Message;
}

/** Carries out what one message says. */
export class Exchange {
  /** The round that the chat is about, once something has had to look at it. */
  view: RoundView | undefined;
  round: string | undefined;
  /** Markdown for the head of the reply. */
  readonly notes: string[] = [];
  /** Whether the reply should show the round. */
  shows = false;
  /** Whether anything was done that must not be done again. */
  acted = false;
  /** The round as this message found it. */
  private found: RoundView | undefined;

  constructor(private readonly setting: Setting) {
    this.round = setting.link.round;
  }

  async load(): Promise<RoundView | undefined> {
    const { services, reader } = this.setting;
    if (this.round && !this.view) {
      this.view = await services.clerk.view(this.round, reader.caller).catch((error: unknown) => {
        // A chat outlives a record that has been deleted.
        if (isRefusal(error) && error.code === "not_found") return undefined;
        throw error;
      });
      this.round = this.view?.id;
    }
    this.found ??= this.view;
    return this.view;
  }

  note(words: string): void {
    this.notes.push(sentence(words, this.setting.reader.style));
  }

  async open(message: Message): Promise<void> {
    await this.convene(
      requestOf({ ...this.setting.message, text: message.text, files: message.files }, await this.load()),
    );
  }

  async obey(command: ChatCommand): Promise<void> {
    switch (command.type) {
      case "help":
        return void this.notes.push(HELP);
      case "remember":
        return this.remember(command.text, `chat, ${new Date().toISOString().slice(0, 10)}`);
      case "new_topic":
        [this.round, this.view, this.shows] = [undefined, undefined, false];
        if (command.text) return this.open({ ...this.setting.message, text: command.text });
        return this.note("The thread has ended. Your next question starts clean.");
      case "new_question":
        return this.open(this.unclear('"question: …"'));
      case "take_up":
        return this.convene({ from: command.round, table: this.setting.message.table });
      default:
        return this.obeyInRound(command, await this.current());
    }
  }

  private async obeyInRound(command: ChatCommand, view: RoundView): Promise<void> {
    if (command.type === "hand_off") return this.handOff(view, command.target);
    if (command.type === "remember_minutes") return this.rememberMinutes(view);
    if (command.type === "go" && view.procedure === "preparation" && view.status === "ended") {
      return this.convene({ from: view.id }, false);
    }
    for (const order of protocolCommands(this.withUnclearWords(command), view)) {
      await (CALLS_SEATS.includes(order.type) ? this.sendIfSeen(order) : this.send(order));
      this.acknowledge(order);
    }
  }

  private withUnclearWords(command: ChatCommand): ChatCommand {
    if (command.type === "say" && !command.text) return { ...command, text: this.unclear('"say: …"').text };
    const lacksAnswer = command.type === "rule" && command.ruling === "answer" && !command.note;
    return lacksAnswer ? { ...command, note: this.setting.unclear?.text } : command;
  }

  private acknowledge(order: Command): void {
    const released = this.view?.acts.findLast(({ type }) => type === "released");
    if (order.type === "rule") {
      const item = this.view?.items.find(({ id }) => id === order.item);
      this.note(item ? `Item ${item.id} is ${rulingWord(item)}.` : afterRulingOnAll(this.view?.items ?? []));
    } else if (order.type === "remark") {
      this.note(`Your remark is on the record, for ${order.chair_only ? "the chair's" : "every seat's"} next turn.`);
    } else if (order.type === "release" && released?.type === "released") {
      this.noteQuotation("Released to the other seats", `As public ${released.as}`, released.text);
    }
  }

  private noteQuotation(summary: string, by: string, text: string): void {
    this.notes.push(foldBlocks(summary, [{ type: "quote", by, text, label: "public" }], this.setting.reader.style));
  }

  private async current(): Promise<RoundView> {
    const view = await this.load();
    if (!view) throw new Refusal("not_found", "There is no round here yet. Type a question to open one.");
    this.shows = true;
    return view;
  }

  private unclear(instead: string): Message {
    if (this.setting.unclear) return this.setting.unclear;
    throw new Refusal("invalid", `That needs its words. Send them as ${instead}.`);
  }

  private show(view: RoundView): void {
    [this.view, this.round, this.shows, this.acted] = [view, view.id, true, true];
  }

  private async send(command: Command, seen?: number): Promise<void> {
    const { id } = await this.current();
    this.show(await this.setting.services.clerk.command(id, command, this.setting.reader.caller, seen));
  }

  /**
   * For commands that call seats. A preflight or a step is confirmed only as it was shown, and nothing is ordered from
   * a reply that later turns have overtaken, as when a message is sent twice or another door has gone on.
   */
  private async sendIfSeen(command: Command): Promise<void> {
    const view = await this.current();
    const { shown } = this.setting.link;
    const confirms = command.type === "go" && (view.status === "preflight" || view.step);
    const version = (view.step ? view : this.found)?.version;
    const seen = confirms ? shown?.version === version : !shown || shown.turns === this.found?.turns.length;
    if (seen && view.id === this.setting.link.round) return this.send(command, confirms ? view.version : undefined);
    if (view.status === "running") return;
    this.note("That answered an earlier state of the round, so nothing was sent. This is how it stands now.");
  }

  private async convene(request: RoundRequest, confirmed = this.setting.message.confirmed): Promise<void> {
    const { services, reader, message } = this.setting;
    const key = digest(message.chat, message.id, message.table ?? "", String(message.mentor ?? false));
    const view = await services.clerk.convene({ ...request, key }, reader.caller);
    this.show(view);
    if (view.status !== "preflight" || view.step) return;
    const staysHere = view.procedure === "preparation" && view.seats.every(({ local }) => local);
    if (!confirmed && !staysHere) return;
    if (await this.wasJustAsked(view)) return this.note("You have just asked this, so it waits for your go.");
    if (/chair[ -]only/i.test(view.agenda)) {
      return this.note('Those words go to every seat. To mark a file, put "chair only" on a line of its own.');
    }
    if (view.upcoming.every(({ fits }) => fits)) await this.send({ type: "go" });
  }

  private async wasJustAsked(view: RoundView): Promise<boolean> {
    const { services, reader, links } = this.setting;
    const round = links.latest()?.round;
    if (!round || round === view.id) return false;
    const before = await services.clerk.view(round, reader.caller).catch(() => undefined);
    return before?.agenda === view.agenda && before.table === view.table && before.turns.length > 0;
  }

  private async rememberMinutes({ status, id, agenda, minutes }: RoundView): Promise<void> {
    if (!hasEnded(status)) throw new Refusal("conflict", "This round has no minutes yet.");
    this.shows = false;
    await this.remember(`# ${agenda}\n\n${minutes}`, `minutes of round ${id}`);
  }

  private async remember(text: string, source: string): Promise<void> {
    const { services, reader } = this.setting;
    if (reader.caller.role !== "operator")
      throw new Refusal("forbidden", "The chair's memory is the operator's alone.");
    if (!text) throw new Refusal("invalid", 'Put what to keep after the colon, as in "remember: we ship on Fridays".');
    await services.memory.remember(services.redactor.redact(text).text, source);
    this.acted = true;
    this.note(`Remembered, under "${source}". Only the chair will read it.`);
  }

  private async handOff(view: RoundView, named: string | undefined): Promise<void> {
    const { services, reader } = this.setting;
    const targets = services.clerk.handoffTargets(view.table);
    if (!named && targets.length > 1) {
      throw new Refusal(
        "invalid",
        `Say where: ${listed(
          targets.map((each) => `"hand off ${each}"`),
          "disjunction",
        )}.`,
      );
    }
    const target = named ?? targets[0] ?? "bridge";
    this.show(await services.clerk.handOff(view.id, target, reader.caller));
    this.shows = false;
    const act = this.view?.acts.findLast(({ type }) => type === "delivered");
    if (act?.type !== "delivered") return;
    this.note(
      act.ok ? `The decree was delivered to ${target}.` : `The decree did not reach ${target}. ${act.reply ?? ""}`,
    );
    if (act.ok && act.reply) this.noteQuotation("Its reply", target, act.reply);
  }
}
