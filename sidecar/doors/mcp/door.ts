import { isRefusal, Refusal } from "../../../base/refusal.js";
import { withDeadline } from "../../../base/waiting.js";
import { waitsForRulings } from "../../chat/next-steps.js";
import type { ClerkClient, ClosableClient } from "../../clerk/client.js";
import { loadConfig } from "../../config/load.js";
import type { RoundView } from "../../present/view.js";
import type { Command } from "../../protocol/commands.js";

/** A clerk in this process is not told what another process does to a record, so it looks again this often. */
const LOOK_AGAIN_SECONDS = 2;

export interface Waiting {
  seconds: number;
  signal: AbortSignal;
  /** Waits on while the round is still at this version. */
  after?: number;
  onChange(view: RoundView): void;
}

/** An agent's way to the clerk. Every command passes here, and none that calls a seat passes without leave. */
export class AgentDoor {
  private opening: Promise<ClosableClient> | undefined;

  constructor(
    readonly home: string,
    private readonly open: () => Promise<ClosableClient>,
  ) {}

  /**
   * The client is opened at first use, and again if its sidecar has gone, since an agent's session outlives many. The
   * work is then tried once more, which pays for nothing twice: a command that calls seats names a version.
   */
  async use<T>(work: (clerk: ClerkClient) => Promise<T>, mayReopen = true): Promise<T> {
    this.opening ??= this.open();
    const { opening } = this;
    const clerk = await opening.catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    });
    try {
      return await work(clerk);
    } catch (error) {
      if (!mayReopen || !isRefusal(error) || error.code !== "unavailable") throw error;
      if (this.opening === opening) await this.close();
      return this.use(work, false);
    }
  }

  /** The config is read each time, so that leave ends the moment the operator withdraws it. */
  mayConfirm(table: string): boolean {
    return loadConfig(this.home).tables[table]?.auto_confirm.includes("mcp") ?? false;
  }

  command(id: string, command: Command, seen?: number): Promise<RoundView> {
    return this.use(async (clerk) => {
      if (command.type === "stop") return clerk.command(id, command);
      const view = await clerk.view(id);
      if (this.mayConfirm(view.table)) return clerk.command(id, command, seen);
      // At a pause a ruling calls nobody. After the end it can, as the chair then writes the minutes anew.
      if (command.type === "rule" && waitsForRulings(view)) return clerk.command(id, command, view.version);
      throw new Refusal("forbidden", operatorsWord(view));
    });
  }

  /** The round once it rests, or as it stands when the time is up. */
  follow(id: string, { seconds, signal, after, onChange }: Waiting): Promise<RoundView> {
    return this.use(async (clerk) => {
      const deadline = withDeadline(seconds, signal);
      while (seconds > 0 && !deadline.aborted) {
        for await (const view of clerk.watch(id, withDeadline(LOOK_AGAIN_SECONDS, deadline))) {
          if (view.status !== "running" && view.version !== after) return view;
          onChange(view);
        }
      }
      return clerk.view(id);
    });
  }

  async close(): Promise<void> {
    const { opening } = this;
    this.opening = undefined;
    await (await opening?.catch(() => undefined))?.close();
  }
}

export const operatorsWord = ({ id, table }: RoundView): string =>
  `Only the operator can have the seats of the table "${table}" called. Ask them to run "roundtable resume ${id}" in ` +
  'a terminal, or to use the cockpit. Then call follow with this round\'s "version".';
