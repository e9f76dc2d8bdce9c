import { redactionNotice } from "../../base/redaction/redact.js";
import { isRefusal, Refusal } from "../../base/refusal.js";
import { minutesSource } from "../clerk/ports/recall.js";
import type { RoundRequest } from "../clerk/request.js";
import { briefMarkdown } from "../present/markdown.js";
import { shortLine } from "../present/markup.js";
import { afterRemoval } from "../present/removal.js";
import { listed, sentence, showBlock } from "../present/style.js";
import type { RoundView } from "../present/view.js";
import type { Command } from "../protocol/commands.js";
import { hasEnded } from "../protocol/status.js";
import { acknowledgement, foldedQuotation } from "./acknowledge.js";
import { isCovered, termsOf } from "./agreement.js";
import { type Ask, askAboutPrivate, askBeforeRemoving } from "./asks.js";
import type { ChatCommand } from "./commands.js";
import { offerOf, requestWithOffer } from "./fetching.js";
import type { Held } from "./held.js";
import { HELP } from "./help.js";
import { digest, type Link, type Links } from "./links.js";
import type { ChatServices, Message, Reader, Words } from "./message.js";
import { beginsWithThanks } from "./phrases.js";
import { isMarkedPrivate, toBeRemembered } from "./private-words.js";
import { protocolCommands } from "./protocol-commands.js";
import { atDepth, keepsFiles, requestOf } from "./request.js";

const CALLS_SEATS: readonly Command["type"][] = ["go", "pass", "check", "retry"];

export interface Setting {
  services: ChatServices;
  reader: Reader;
  message: Message;
  links: Links;
  /** What the reply that is being answered showed. */
  link: Link;
  /** What the reply that is being answered asked about. */
  held?: Held;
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
  /** Whether the round was only ruled on or remarked to, so that its answer is as it was read. */
  onlyRuled = true;
  /** The chat's own question, which then is the reply. */
  ask: Ask | undefined;
  /** The terms on which follow-ups go without asking. */
  agreed: Link["agreed"];
  /** The round as this message found it. */
  private found: RoundView | undefined;

  constructor(private readonly setting: Setting) {
    this.round = setting.link.round;
    this.agreed = setting.link.agreed;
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

  /** Words that are marked as private open no round, unless the person has been asked and says `toEveryone`. */
  async open(words: Words, toEveryone = false): Promise<void> {
    const { message, reader } = this.setting;
    const before = await this.load();
    const request = requestOf({ ...message, text: words.text, files: words.files }, before);
    if (!toEveryone && isMarkedPrivate(`${request.agenda}\n${request.deliverable?.text ?? ""}`)) {
      this.ask = askAboutPrivate(words, reader.caller.role === "operator");
      return;
    }
    const view = await this.convene({ ...request, offer: offerOf(message) });
    const unsent = before?.status === "preflight" ? before.files.map(({ name }) => name) : [];
    const dropped = unsent.filter((name) => !view.files.some((file) => file.name === name));
    if (dropped.length > 0) this.note(`This question goes without ${listed(dropped)}.`);
    const isPlain = !keepsFiles(words, before) && !beginsWithThanks(words.text) && !toEveryone;
    await this.goUnasked(view, isPlain, Boolean(words.files?.length));
  }

  async obey(command: ChatCommand): Promise<void> {
    switch (command.type) {
      case "help":
        return void this.notes.push(HELP);
      case "remember":
        return this.remember(command.text);
      case "remember_it": {
        const { text } = this.heldWords('"remember: …"');
        return this.remember(toBeRemembered(text) ?? text);
      }
      case "new_topic":
        [this.round, this.view, this.agreed, this.shows] = [undefined, undefined, undefined, false];
        if (command.text) return this.open({ ...this.setting.message, text: command.text });
        return this.note("The thread has ended. Your next question starts clean.");
      case "new_question":
      case "ask_everyone":
        return this.open(this.heldWords('"question: …"'), command.type === "ask_everyone");
      case "ask_first":
        this.agreed = undefined;
        return this.note(
          this.setting.message.confirmed
            ? "This chat is set to skip the confirmation. Turn that off where it was set."
            : "Each question will wait for your go.",
        );
      case "take_up":
        return this.goUnasked(
          await this.convene({ from: command.round, table: this.setting.message.table }),
          true,
          true,
        );
      default:
        return this.obeyInRound(command, await this.current());
    }
  }

  private async obeyInRound(command: ChatCommand, view: RoundView): Promise<void> {
    if (command.type === "hand_off") return this.handOff(view, command.target);
    if (command.type === "remember_minutes") return this.rememberMinutes(view);
    if (command.type === "remove" || command.type === "remove_confirmed") return this.remove(view, command.type);
    if (command.type === "depth") return void (await this.convene(atDepth(view, command.depth)));
    if (command.type === "revise") return this.revise(view);
    if (command.type === "fetch") return this.fetch(view);
    if (command.type === "always_go") return this.agree(view);
    if (command.type === "go" && view.procedure === "preparation" && view.status === "ended")
      return void (await this.convene({ from: view.id }));
    for (const order of protocolCommands(this.withHeldWords(command), view)) {
      await (CALLS_SEATS.includes(order.type) ? this.sendIfSeen(order) : this.send(order));
      const words = acknowledgement(order, this.view ?? view, this.setting.reader.style);
      if (words) this.notes.push(words);
    }
  }

  private withHeldWords(command: ChatCommand): ChatCommand {
    if (command.type === "say" && !command.text) return { ...command, text: this.heldWords('"say: …"').text };
    const lacksAnswer = command.type === "rule" && command.ruling === "answer" && !command.note;
    return lacksAnswer ? { ...command, note: this.setting.held?.message?.text } : command;
  }

  /** A follow-up that is not yet sent becomes a remark on the round before, whose answer is then written again. */
  private async revise(view: RoundView): Promise<void> {
    const earlier = view.status === "preflight" ? view.thread.at(-1) : undefined;
    if (earlier) {
      [this.round, this.view] = [earlier.id, undefined];
      await this.send({ type: "remark", text: view.agenda });
    }
    if (!(await this.current()).commands.includes("minutes"))
      throw new Refusal("conflict", 'Say first what should change, as in "say: I have six bays".');
    await this.send({ type: "minutes" });
  }

  /** Only the addresses and the query of a preflight that was shown are fetched. */
  private async fetch(view: RoundView): Promise<void> {
    const { link, message } = this.setting;
    if (view.offer && (link.round !== view.id || link.shown?.version !== view.version))
      return this.note(
        "That answered an earlier state of the round, so nothing was fetched. This is how it stands now.",
      );
    const fetched = await this.convene(await requestWithOffer(view, message));
    this.note(view.offer?.search ? "The search has been sent." : "The pages have been asked for.");
    await this.goUnasked(fetched, fetched.notices.length === 0, true);
  }

  /** Only a preflight that was shown can be agreed to. */
  private async agree(view: RoundView): Promise<void> {
    const { caller, readsFooter } = this.setting.reader;
    if (readsFooter) throw new Refusal("forbidden", 'Through this door each question needs its own "go".');
    if (view.status === "preflight") await this.sendIfSeen({ type: "go" });
    if (this.view?.status === "preflight") return;
    this.agreed = termsOf(view, caller);
    this.note('Follow-ups to these seats will go at once. Say "ask me first" to end that.');
  }

  private async current(): Promise<RoundView> {
    const view = await this.load();
    if (!view) throw new Refusal("not_found", "There is no round here yet. Type a question to open one.");
    this.shows = true;
    return view;
  }

  private heldWords(instead: string): Words {
    if (this.setting.held?.message) return this.setting.held.message;
    throw new Refusal("invalid", `That needs its words. Send them as ${instead}.`);
  }

  private show(view: RoundView): void {
    [this.view, this.round, this.shows, this.acted] = [view, view.id, true, true];
  }

  private async send(command: Command, seen?: number): Promise<void> {
    const { id } = await this.current();
    this.onlyRuled &&= command.type === "rule" || command.type === "remark";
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

  private async convene(request: RoundRequest): Promise<RoundView> {
    const { services, reader, message } = this.setting;
    const key = digest(message.chat, message.id, message.table ?? "", String(message.mentor ?? false));
    const view = await services.clerk.convene({ ...request, key }, reader.caller);
    this.show(view);
    this.onlyRuled = false;
    return view;
  }

  /** Confirms a new preflight where the person has said not to be asked, if it `isPlain` what they mean. */
  private async goUnasked(view: RoundView, isPlain: boolean, bringsSources: boolean): Promise<void> {
    if (view.status !== "preflight" || view.step || view.offer || !isPlain) return;
    const { message, reader } = this.setting;
    const staysHere = view.procedure === "preparation" && view.seats.every(({ local }) => local);
    const isAgreed = this.agreed && !bringsSources && isCovered(this.agreed, view, reader.caller);
    if (!message.confirmed && !staysHere && !isAgreed)
      return this.agreed && this.note("This differs from what you agreed to, so it waits for your go.");
    if (await this.wasJustAsked(view)) return this.note("You have just asked this, so it waits for your go.");
    if (!view.excerpts && view.upcoming.every(({ fits }) => fits)) await this.send({ type: "go" });
  }

  private async wasJustAsked(view: RoundView): Promise<boolean> {
    const { services, reader, links } = this.setting;
    const round = links.latest()?.round;
    if (!round || round === view.id) return false;
    const before = await services.clerk.view(round, reader.caller).catch(() => undefined);
    return before?.agenda === view.agenda && before.table === view.table && before.turns.length > 0;
  }

  /** Only the reply to the question removes, so a stray button or a pasted command erases nothing. */
  private async remove(view: RoundView, said: "remove" | "remove_confirmed"): Promise<void> {
    const { services, reader, held } = this.setting;
    if (said === "remove" || held?.onYes?.type !== said) {
      this.ask = askBeforeRemoving(view);
      return;
    }
    const removal = await services.clerk.remove(view.id, reader.caller);
    [this.round, this.view, this.agreed, this.shows, this.acted] = [undefined, undefined, undefined, false, true];
    const [, ...leftovers] = afterRemoval(removal);
    this.note(["The round is removed.", ...leftovers].join(" "));
    const items = removal.rounds.map(({ title }) => shortLine(title, 80));
    if (items.length > 0) this.notes.push(showBlock({ type: "list", items }, reader.style));
  }

  private async rememberMinutes({ status, id, agenda, report }: RoundView): Promise<void> {
    if (!hasEnded(status) || !report) throw new Refusal("conflict", "This round has no minutes yet.");
    this.shows = false;
    await this.remember(`# ${agenda}\n\n${briefMarkdown(report)}`, id);
  }

  /** Each note gets a source of its own, so that it can be forgotten alone. A round's minutes replace its earlier ones. */
  private async remember(text: string, round?: string): Promise<void> {
    const { services, reader } = this.setting;
    if (reader.caller.role !== "operator")
      throw new Refusal("forbidden", "The chair's memory is the operator's alone.");
    if (!text) throw new Refusal("invalid", 'Put what to keep after the colon, as in "remember: we ship on Fridays".');
    const source = round ? minutesSource(round) : `chat, ${new Date().toISOString().slice(0, 10)}`;
    const { text: kept, count } = services.redactor.redact(text);
    await services.memory.remember(kept, source, round ? "replace" : "rename");
    this.acted = true;
    this.note("Remembered. Only the chair will read it.");
    if (count > 0) this.note(redactionNotice(count, "this note"));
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
    if (act.ok && act.reply) this.notes.push(foldedQuotation("Its reply", target, act.reply, reader.style));
  }
}
