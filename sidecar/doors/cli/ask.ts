import { decodeText } from "../../../base/decode.js";
import { LIMITS } from "../../../base/limits.js";
import { homePath } from "../../../base/paths.js";
import { Refusal } from "../../../base/refusal.js";
import type { RoundRequest } from "../../clerk/request.js";
import type { Budget, Depth } from "../../protocol/setup.js";
import { withClient } from "./open-client.js";
import { attend, holdRound, printResult, type RunOptions, resumeRound } from "./run-round.js";
import { runSeries } from "./series.js";
import { agreedFetches, filesOf, type SourceFlags } from "./sources.js";
import { helpFor, tell } from "./tell.js";
import { print } from "./terminal.js";
import { viewUnlocked } from "./unlocking.js";

export interface BudgetFlags {
  budgetTokens?: number;
  budgetTurns?: number;
  budgetPasses?: number;
  budgetCost?: number;
}

export interface AskFlags extends RunOptions, BudgetFlags, SourceFlags {
  table?: string;
  seat?: string[];
  depth?: Depth;
  motion?: boolean;
  option?: string[];
  step?: boolean;
  takeSeat?: boolean;
  follows?: string;
  from?: string;
  deliverable?: string;
  drafter?: string;
  repeat?: number;
  predict?: string;
}

function budgetOf({ budgetTokens, budgetTurns, budgetPasses, budgetCost }: BudgetFlags): Budget | undefined {
  const given = Object.entries({ tokens: budgetTokens, turns: budgetTurns, passes: budgetPasses, cost: budgetCost });
  const set = given.filter(([, value]) => value !== undefined);
  return set.length > 0 ? Object.fromEntries(set) : undefined;
}

/** "-" stands for standard input. Reading stops at the limit, however much more is on its way. */
async function textOrInput(text: string): Promise<string> {
  if (text !== "-") return text;
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > LIMITS.replyBytes + 2) {
      throw new Refusal(
        "too_large",
        "Standard input is over the limit: an agenda may be 1 MB. Give long text with --file.",
      );
    }
  }
  return decodeText(Buffer.concat(chunks));
}

export async function ask(procedure: RoundRequest["procedure"], text: string, flags: AskFlags): Promise<void> {
  const request: RoundRequest = {
    procedure,
    agenda: await textOrInput(text),
    table: flags.table,
    seats: flags.seat,
    depth: flags.depth,
    motion: flags.motion,
    options: flags.option,
    files: await filesOf(flags),
    budget: budgetOf(flags),
    step: flags.step,
    take_seat: flags.takeSeat,
    follows: flags.follows,
    from: flags.from,
    deliverable: flags.deliverable === undefined ? undefined : { text: flags.deliverable, seat: flags.drafter },
    prediction: flags.predict,
  };
  await withClient(homePath(), async (clerk) => {
    Object.assign(request, await agreedFetches(request, flags));
    if (flags.repeat) await runSeries(clerk, request, flags.repeat, flags);
    else printResult(await holdRound(clerk, request, flags), flags);
  });
}

export function resume(id: string, flags: RunOptions & BudgetFlags): Promise<void> {
  return withClient(homePath(), async (clerk) => {
    const found = await viewUnlocked(clerk, id);
    const budget = budgetOf(flags);
    const view = budget ? await clerk.command(id, { type: "budget", budget }) : found;
    printResult(await resumeRound(clerk, view, flags), flags);
  });
}

export async function tellRound(id: string, words: string, flags: RunOptions): Promise<void> {
  const text = await textOrInput(words);
  await withClient(homePath(), async (clerk) => {
    const found = await viewUnlocked(clerk, id);
    if (/^help$/i.test(text.trim()) && !flags.json) return print(helpFor(found));
    const view = await tell(clerk, found, text);
    printResult(
      view.status === "running" || view.status === "waiting" ? await attend(clerk, view, flags) : view,
      flags,
    );
  });
}
