import { openArchive } from "../../../audit/archive.js";
import { typed } from "../../../base/invocation.js";
import { homePath } from "../../../base/paths.js";
import { isRefusal, Refusal } from "../../../base/refusal.js";
import { counted } from "../../../base/text.js";
import { OPERATOR } from "../../clerk/callers.js";
import type { ClerkClient } from "../../clerk/client.js";
import { type ListedRound, RoundFinder } from "../../clerk/round-list.js";
import { afterForgetting, afterRemoval, REMOVAL_WARNING } from "../../present/removal.js";
import { withRecords } from "./open-client.js";
import { askOperator, isAttended, print, say } from "./terminal.js";

const agrees = async (question: string): Promise<boolean> =>
  isAttended() && /^y(es)?$/i.test((await askOperator(`${question} [y/N] `)) ?? "");

async function confirm(what: string, yes: boolean | undefined): Promise<void> {
  if (yes) return;
  say(what);
  if (await agrees("Remove?")) return;
  throw new Refusal("invalid", `Nothing was removed.${isAttended() ? "" : " Add --yes to go ahead."}`);
}

/** Lists rounds that still hold some text. They are removed only if the operator is there and agrees. */
async function offerToRemove(rounds: readonly ListedRound[]): Promise<void> {
  if (rounds.length === 0) return;
  for (const { id, opened, title } of rounds) print(`  ${id}  ${opened.slice(0, 10)}  ${title}`);
  const ids = rounds.map(({ id }) => id);
  if (await agrees(`Remove ${ids.length === 1 ? "that round" : "those rounds"} too, for good?`)) await removeAll(ids);
  else print(`To erase it there too: ${typed(`remove ${ids.join(" ")} --yes`)}`);
}

/** After sources of memory were forgotten. */
export async function offerRecalling(sources: readonly string[]): Promise<void> {
  const holders = await new RoundFinder(openArchive({ home: homePath() })).recalling(sources, OPERATOR);
  for (const sentence of afterForgetting(holders)) print(sentence);
  await offerToRemove(holders.rounds);
}

const removeAll = async (ids: readonly string[]): Promise<void> =>
  offerToRemove(await withRecords(homePath(), (clerk) => removeEach(clerk, ids)));

/** Gives the other rounds that quote these. */
async function removeEach(clerk: ClerkClient, ids: readonly string[]): Promise<ListedRound[]> {
  const left = new Map<string, ListedRound>();
  for (const id of ids) {
    try {
      const removal = await clerk.remove(id);
      const rounds = removal.rounds.filter((round) => !ids.includes(round.id));
      print(afterRemoval({ ...removal, rounds }).join("\n"));
      for (const round of rounds) left.set(round.id, round);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      say(error.message);
      process.exitCode = 1;
    }
  }
  return [...left.values()];
}

async function removeUnsent(clerk: ClerkClient, yes: boolean | undefined): Promise<void> {
  const { unsent } = await clerk.list({ limit: 0 });
  if (unsent === 0) return print("There are no unsent rounds.");
  await confirm(`This erases ${counted(unsent, "round")} that never got past the preflight, files included.`, yes);
  print(`Removed ${counted((await clerk.removeUnsent()).removed.length, "unsent round")}.`);
}

export async function remove(given: string[], { unsent, yes }: { unsent?: boolean; yes?: boolean }): Promise<void> {
  const home = homePath();
  const ids = [...new Set(given)];
  if (ids.length > 0 === Boolean(unsent))
    throw new Refusal("invalid", `Give either a round's id or --unsent. "${typed("list")}" shows the ids.`);
  if (unsent) return withRecords(home, (clerk) => removeUnsent(clerk, yes));
  const archive = openArchive({ home });
  const listings = await Promise.all(ids.map((id) => archive.describe(id)));
  const names = listings.map(({ id, summary }) => `Round ${id}${summary.title ? `: ${summary.title}` : ""}`);
  await confirm([...names, REMOVAL_WARNING].join("\n"), yes);
  await removeAll(ids);
}
