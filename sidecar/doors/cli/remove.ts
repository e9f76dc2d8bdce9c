import { openArchive } from "../../../audit/archive.js";
import { typed } from "../../../base/invocation.js";
import { homePath } from "../../../base/paths.js";
import { isRefusal, Refusal } from "../../../base/refusal.js";
import { counted } from "../../../base/text.js";
import type { ClerkClient } from "../../clerk/client.js";
import type { ListedRound } from "../../clerk/round-list.js";
import { afterRemoval, REMOVAL_WARNING } from "../../present/removal.js";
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
export async function offerToRemove(clerk: ClerkClient, rounds: readonly ListedRound[]): Promise<void> {
  if (rounds.length === 0) return;
  for (const { id, opened, title } of rounds) print(`  ${id}  ${opened.slice(0, 10)}  ${title}`);
  const ids = rounds.map(({ id }) => id);
  if (await agrees(`Remove ${ids.length === 1 ? "that round" : "those rounds"} too, for good?`))
    await removeAll(clerk, ids);
  else print(`To erase it there too: ${typed(`remove ${ids.join(" ")} --yes`)}`);
}

async function removeAll(clerk: ClerkClient, ids: readonly string[]): Promise<void> {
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
  await offerToRemove(clerk, [...left.values()]);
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
  await withRecords(home, (clerk) => removeAll(clerk, ids));
}
