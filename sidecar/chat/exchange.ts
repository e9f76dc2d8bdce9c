import { isRefusal, Refusal } from "../../base/refusal.js";
import type { RoundRequest } from "../clerk/request.js";
import { sentence } from "../present/style.js";
import type { RoundView } from "../present/view.js";
import type { Command } from "../protocol/commands.js";
import { withFilesSent } from "./agreement.js";
import type { Ask } from "./asks.js";
import type { Held } from "./held.js";
import { digest, type Link, type Links } from "./links.js";
import type { ChatServices, Message, Reader, Words } from "./message.js";
import type { Replaced } from "./replaced.js";

export interface Setting {
  services: ChatServices;
  reader: Reader;
  message: Message;
  links: Links;
  replaced: Replaced;
  /** What the reply that is being answered showed. */
  link: Link;
  /** What the reply that is being answered asked about. */
  held?: Held;
}

/** What comes of one message: the round that it is about, what is sent to the clerk, and what the reply will say. */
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
  /** Words that the chat asked about, and that a later message may still take up. */
  kept: Held | undefined;
  /** The terms on which follow-ups go without asking. */
  agreed: Link["agreed"];
  /** The round as this message found it. */
  private found: RoundView | undefined;
  /** What the message gives its orders about. */
  private answered: Link;

  constructor(readonly setting: Setting) {
    this.round = setting.link.round;
    this.agreed = setting.link.agreed;
    this.answered = setting.link;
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

  endThread(): void {
    [this.round, this.view, this.agreed, this.shows] = [undefined, undefined, undefined, false];
  }

  /** Leaves a follow-up that is not yet sent for the round before it. False if the chat is at no such place. */
  async goBack(): Promise<boolean> {
    const view = await this.load();
    const earlier = view?.status === "preflight" ? view.thread.at(-1) : undefined;
    if (!earlier) return false;
    this.turnTo(earlier.id);
    return true;
  }

  turnTo(round: string): void {
    [this.round, this.view, this.found, this.answered] = [round, undefined, undefined, { round }];
  }

  async current(): Promise<RoundView> {
    const view = await this.load();
    if (!view) throw new Refusal("not_found", "There is no round here yet. Type a question to open one.");
    this.shows = true;
    return view;
  }

  heldWords(instead: string): Words {
    if (this.setting.held?.message) return this.setting.held.message;
    throw new Refusal("invalid", `That needs its words. Send them as ${instead}.`);
  }

  private show(view: RoundView): void {
    [this.view, this.round, this.shows, this.acted] = [view, view.id, true, true];
  }

  async send(command: Command, seen?: number): Promise<void> {
    const { id } = await this.current();
    this.onlyRuled &&= command.type === "rule" || command.type === "remark";
    this.show(await this.setting.services.clerk.command(id, command, this.setting.reader.caller, seen));
  }

  /**
   * For commands that call seats. A preflight or a step is confirmed only as it was shown, and nothing is ordered from
   * a reply that later turns have overtaken, as when a message is sent twice or another door has gone on.
   */
  async sendIfSeen(command: Command): Promise<void> {
    const view = await this.current();
    const { round, shown } = this.answered;
    const confirms = command.type === "go" && (view.status === "preflight" || view.step);
    const version = (view.step ? view : this.found)?.version;
    const seen = confirms ? shown?.version === version : !shown || shown.turns === this.found?.turns.length;
    if (seen && view.id === round) {
      await this.send(command, confirms ? view.version : undefined);
      if (confirms && view.status === "preflight")
        this.agreed &&= withFilesSent(this.agreed, view, this.setting.reader.caller);
      return;
    }
    if (view.status === "running") return;
    this.note("That answered an earlier state of the round, so nothing was sent. This is how it stands now.");
  }

  async convene(request: RoundRequest): Promise<RoundView> {
    const { services, reader, message } = this.setting;
    const key = digest(message.chat, message.id, message.table ?? "", String(message.mentor ?? false));
    const view = await services.clerk.convene({ ...request, key }, reader.caller);
    this.show(view);
    this.onlyRuled = false;
    return view;
  }
}
