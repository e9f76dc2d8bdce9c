import { Refusal } from "../../../../base/refusal.js";
import { readDocument } from "../../../adapters/documents/read.js";
import { tableOf } from "../../../clerk/seating.js";
import { loadConfig } from "../../../config/load.js";
import { textsIn } from "../../../config/texts.js";
import { withClient } from "../open-client.js";
import { print, printJson, say } from "../terminal.js";
import { evaluateOpen, type OpenFlags } from "./open/command.js";
import { isOpen, parseQuestions, type Question } from "./questions.js";
import { recordsOf } from "./records.js";
import { evaluationMarkdown, evaluationOf } from "./report.js";
import { type Result, resultOf } from "./result.js";
import { isDue } from "./run.js";
import { identityOf, sampleOf } from "./sample.js";
import { confirm, run } from "./sitting.js";
import { resultsOf, setupOf, standingsOf, type Task } from "./standing.js";

const MOST_PLACES_SHOWN = 5;

export interface EvalFlags extends OpenFlags {
  table?: string;
  limit?: number;
}

const placeOf = ({ file, place }: Question): string => `${file}, ${place}`;

function sayLeftOut(questions: readonly Question[], why: string): void {
  if (questions.length === 0) return;
  const places = questions.slice(0, MOST_PLACES_SHOWN).map(placeOf);
  const more = questions.length - places.length;
  say(`Left out, ${why}: ${places.join("; ")}${more > 0 ? `; and ${more} more` : ""}.`);
}

async function readSample(paths: readonly string[], limit: number | undefined): Promise<Question[]> {
  const documents = await Promise.all(paths.map(readDocument));
  const files = documents.map(({ name, text }) => parseQuestions(name, text));
  const [open, ballot] = [files.flat().find(isOpen), files.flat().find((question) => !isOpen(question))];
  if (open && ballot) {
    const cause = `${placeOf(open)} has no options, but ${placeOf(ballot)} has`;
    throw new Refusal("invalid", `${cause}. Add them, or measure open questions and ballots in separate runs.`);
  }
  const { questions, repeated, disputed } = sampleOf(files, limit);
  sayLeftOut(repeated, "as repeats");
  sayLeftOut(disputed, "as the same question with different answers");
  return questions;
}

const ballotTask = (question: Question, setup: string): Task<Result> => ({
  key: `eval/1/${setup}/${identityOf(question)}`,
  request: { agenda: question.text, options: question.options, procedure: "round" },
  read: (view) => resultOf(question, view),
  tell: ({ first, second }) => `${placeOf(question)}: ${first.mark}, then ${second.mark}`,
});

export async function evaluate(home: string, paths: readonly string[], flags: EvalFlags): Promise<void> {
  const questions = await readSample(paths, flags.limit);
  const config = loadConfig(home);
  const table = tableOf(config, flags.table);
  const setup = setupOf(config, textsIn(home), table.key);
  const records = recordsOf(home);
  if (questions.some(isOpen)) return evaluateOpen({ home, table, setup, records }, questions, flags);
  if (flags.depth || flags.rival || flags.check)
    throw new Refusal("invalid", "--depth, --rival and --check are for open questions, and these have options.");

  const standings = await standingsOf(
    questions.map((question) => ballotTask(question, setup)),
    records,
  );
  const report = (): void => {
    const evaluation = evaluationOf(table.key, questions.length, resultsOf(standings));
    if (flags.json) printJson(evaluation);
    else print(evaluationMarkdown(evaluation));
  };
  const [next, ...rest] = standings.filter(isDue);
  if (flags.report || !next) return report();
  await withClient(home, async (clerk) => {
    const sitting = { clerk, records, table: table.key };
    if (await confirm(sitting, [next, ...rest], flags)) await run(sitting, [next, ...rest]).finally(report);
  });
}
