import { existsSync } from "node:fs";
import { openArchive } from "../../../audit/archive.js";
import { verifyRecord } from "../../../audit/verify.js";
import { homePath } from "../../../base/paths.js";
import { Refusal } from "../../../base/refusal.js";
import { counted } from "../../../base/text.js";
import { promptText } from "../../chat/preflight.js";
import { OPERATOR } from "../../clerk/callers.js";
import { readSnapshot } from "../../clerk/open-rounds.js";
import { RoundFinder } from "../../clerk/round-list.js";
import { type Snapshot, stateView } from "../../clerk/snapshot.js";
import { todoMarkdown } from "../../present/markdown.js";
import { transcriptOf } from "../../present/transcript.js";
import type { RoundView } from "../../present/view.js";
import { differences } from "../../protocol/compare.js";
import { HUMAN, type Participant, type Setup } from "../../protocol/setup.js";
import type { Audience } from "../../protocol/state.js";
import { hasEnded } from "../../protocol/status.js";
import { print, printJson, say } from "./terminal.js";
import { createUnlocking } from "./unlocking.js";

// Reading needs only the records: no config, no sidecar and no lock.
const archive = openArchive({ home: homePath() });
const unlocking = createUnlocking();

const load = (id: string): Promise<Snapshot> => unlocking((passphrase) => readSnapshot(archive, id, passphrase));

const viewOf = ({ state, path }: Snapshot, audience: Audience): RoundView => ({
  ...stateView(state, audience),
  record: path,
});

export async function list(search: string[], { limit, json }: { limit: number; json?: boolean }): Promise<void> {
  const found = await new RoundFinder(archive).list(OPERATOR, { q: search.join(" "), limit });
  if (json) return printJson(found);
  const width = found.rounds.reduce((widest, { outcome }) => Math.max(widest, outcome?.length ?? 0), 0);
  for (const { id, opened, status, outcome, title, vault } of found.rounds) {
    print(
      [
        id.padEnd(16),
        opened.slice(0, 16).replace("T", " "),
        status.padEnd(11),
        (outcome ?? "").padEnd(width),
        vault ? "(in the vault)" : title,
      ].join("  "),
    );
  }
  if (found.total === 0) say(search.length > 0 ? "No round matches." : "There are no rounds yet.");
  if (found.unsearched > 0) say(`${counted(found.unsearched, "round")} in the vault could not be searched.`);
  if (found.total > limit) say(`${found.total - limit} more. Raise --limit to see them.`);
}

/** By its key, by the name that the minutes show, or as "chair". */
function seatCalled(given: string, { seats: models, chair }: Setup): Participant {
  const seats = [...models, HUMAN];
  const is = (word: string): boolean => word.toLowerCase() === given.toLowerCase();
  const seat =
    seats.find(({ key }) => key === given) ??
    seats.find(({ key, name }) => is(key) || is(name)) ??
    seats.find(({ key }) => is("chair") && key === chair);
  if (seat) return seat;
  const keys = models.map(({ key }) => key).join(", ");
  throw new Refusal("not_found", `This round has no seat "${given}". Choose from: ${keys}.`);
}

export async function show(id: string, { json, saw }: { json?: boolean; saw?: string }): Promise<void> {
  const snapshot = await load(id);
  if (saw === undefined)
    return json ? printJson(viewOf(snapshot, "operator")) : print(transcriptOf(viewOf(snapshot, "operator")));
  const { turns, setup } = snapshot.state.operator;
  const { key, name } = seatCalled(saw, setup);
  const seen = [...turns.values()].flatMap(({ turn, seat, prompt }) =>
    seat === key && prompt ? [{ turn, prompt }] : [],
  );
  if (seen.length === 0) throw new Refusal("not_found", `Nothing was sent to ${name} in this round.`);
  if (json) printJson({ prompts: seen });
  else print(seen.map(({ turn, prompt }) => `===== ${turn} =====\n${promptText(prompt)}`).join("\n\n"));
}

export async function exportRecord(
  id: string,
  options: { format: "md" | "html" | "todo" | "todo-json"; public?: boolean },
): Promise<void> {
  const view = viewOf(await load(id), options.public ? "public" : "operator");
  const { format } = options;
  const { fitToPublish } = await import("../../present/publish.js");
  const actions = (options.public ? fitToPublish(view) : view).report?.actions ?? [];
  if (format === "todo-json") return printJson({ id, actions });
  const none = hasEnded(view.status)
    ? "These minutes hold no actions."
    : "This round has no minutes yet, and so no actions.";
  if (format === "todo") return actions.length > 0 ? print(todoMarkdown(actions)) : say(none);
  const { exportRound } = await import("../../present/export.js");
  print(await exportRound(view, { format }));
}

export async function verify(file: string): Promise<void> {
  const record = file.replace(/\.md$/i, ".jsonl");
  if (record !== file && existsSync(record))
    throw new Refusal("invalid", `That is a round's transcript. Verify the record beside it: ${record}`);
  const path = !existsSync(file) && /^[a-z0-9]+$/.test(file) ? await archive.locate(file) : file;
  const { ok, lines, sealed, problems, notices } = await verifyRecord(path, { home: homePath() });
  print(
    [
      ok ? `OK: ${lines} lines, ${sealed ? "sealed" : "not sealed"}.` : `DAMAGED: ${path}`,
      ...problems,
      ...notices.map((notice) => `Notice: ${notice}`),
    ].join("\n"),
  );
  if (!ok) process.exitCode = 1;
}

export async function diff(first: string, second: string): Promise<void> {
  const [a, b] = [await load(first), await load(second)];
  const patches = differences(a.state, b.state);
  print(patches.length > 0 ? patches.join("\n") : "The set-up and the opening prompts are the same.");
}
