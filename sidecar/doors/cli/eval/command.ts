import { onSignal } from "../../../../base/signals.js";
import { readDocument } from "../../../adapters/documents/read.js";
import { tableOf } from "../../../clerk/seating.js";
import { loadConfig } from "../../../config/load.js";
import { textsIn } from "../../../config/texts.js";
import { withClient } from "../open-client.js";
import { askOperator, isAttended, print, printJson, say } from "../terminal.js";
import { wholeEstimate, wholePreflight } from "./preflight.js";
import { parseQuestions, type Question } from "./questions.js";
import { recordsOf } from "./records.js";
import { evaluationMarkdown, evaluationOf } from "./report.js";
import { type Due, putQuestions, roundFor, type Sitting } from "./run.js";
import { sampleOf } from "./sample.js";
import { type Standing, setupOf, standingOf } from "./standing.js";

const UNCONFIRMED = 2;
const INTERRUPTED = 130;
const MOST_PLACES_SHOWN = 5;

export interface EvalFlags {
  table?: string;
  limit?: number;
  dryRun?: boolean;
  report?: boolean;
  yes?: boolean;
  json?: boolean;
}

function sayLeftOut(questions: readonly Question[], why: string): void {
  if (questions.length === 0) return;
  const places = questions.slice(0, MOST_PLACES_SHOWN).map(({ file, place }) => `${file}, ${place}`);
  const more = questions.length - places.length;
  say(`Left out, ${why}: ${places.join("; ")}${more > 0 ? `; and ${more} more` : ""}.`);
}

async function readSample(paths: readonly string[], limit: number | undefined): Promise<Question[]> {
  const documents = await Promise.all(paths.map(readDocument));
  const files = documents.map(({ name, text }) => parseQuestions(name, text));
  const { questions, repeated, disputed } = sampleOf(files, limit);
  sayLeftOut(repeated, "as repeats");
  sayLeftOut(disputed, "as the same question with different answers");
  return questions;
}

/** Shows the one preflight, and gives whether the operator agrees to it. */
async function confirm(sitting: Sitting, left: readonly [Due, ...Due[]], flags: EvalFlags): Promise<boolean> {
  const isUnsent = ({ due }: Due): boolean => !due.begun || due.begun.status === "preflight";
  const view = await roundFor(sitting, left.find(isUnsent) ?? left[0]);
  const questions = left.map(({ question }) => question);
  const preflight = wholePreflight(view, questions, !left.every(isUnsent));
  if (flags.dryRun) {
    const estimate = wholeEstimate(view, questions) ?? null;
    if (flags.json) printJson({ version: 1, table: sitting.table, left: left.length, estimate, preflight });
    else print(preflight);
    return false;
  }
  say(preflight);
  if (flags.yes) return true;
  if (isAttended() && /^(?:go|y|yes)$/i.test((await askOperator('Type "go" to begin: ')) ?? "")) return true;
  say("Nothing was sent. To confirm the preflight without being asked, add --yes.");
  process.exitCode = UNCONFIRMED;
  return false;
}

/** Fills in the standings' results as they come. Ctrl-C stops the round under way. */
async function run(sitting: Sitting, left: readonly Due[]): Promise<void> {
  const stopping = new AbortController();
  const stop = (): void => {
    process.exitCode = INTERRUPTED;
    stopping.abort();
    say("Stopping. Run the same command to go on.");
  };
  const unlisten = onSignal(["SIGINT"], stop);
  let done = 0;
  try {
    for await (const [standing, result] of putQuestions(sitting, left, stopping.signal)) {
      standing.result = result;
      const marks = `${result.first.mark}, then ${result.second.mark}`;
      say(`${++done} of ${left.length}: ${result.file}, ${result.place}: ${marks} (round ${result.round})`);
      for (const failure of new Set(result.failures)) say(`  ${failure}`);
    }
  } finally {
    unlisten();
  }
}

export async function evaluate(home: string, paths: readonly string[], flags: EvalFlags): Promise<void> {
  const questions = await readSample(paths, flags.limit);
  const config = loadConfig(home);
  const table = tableOf(config, flags.table).key;
  const setup = setupOf(config, textsIn(home), table);
  const records = recordsOf(home);
  const standings: Standing[] = [];
  for (const question of questions) standings.push(await standingOf(question, setup, records.find));

  const report = (): void => {
    const results = standings.flatMap(({ result }) => result ?? []);
    const evaluation = evaluationOf(table, questions.length, results);
    if (flags.json) printJson(evaluation);
    else print(evaluationMarkdown(evaluation));
  };
  const [next, ...rest] = standings.filter((standing): standing is Due => standing.due !== undefined);
  if (flags.report || !next) return report();
  await withClient(home, async (clerk) => {
    const sitting = { clerk, records, table };
    if (await confirm(sitting, [next, ...rest], flags)) await run(sitting, [next, ...rest]).finally(report);
  });
}
