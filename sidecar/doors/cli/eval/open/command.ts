import { Refusal } from "../../../../../base/refusal.js";
import { paragraphs } from "../../../../../base/text.js";
import { depthAt } from "../../../../clerk/seating.js";
import type { Table } from "../../../../config/schema.js";
import { DEPTHS, type Depth } from "../../../../protocol/setup.js";
import { withClient } from "../../open-client.js";
import { print, printJson, say } from "../../terminal.js";
import type { Question } from "../questions.js";
import type { Records } from "../records.js";
import { isDue } from "../run.js";
import { digestOf, identityOf } from "../sample.js";
import { type Consent, confirm, run } from "../sitting.js";
import { resultsOf, type Standing, standingsOf, type Task } from "../standing.js";
import { adviceOf } from "./advice.js";
import { agendaOf, checkTasks, type Extra, rivalTasks } from "./extras.js";
import { type OpenEvaluation, openMarkdown } from "./report.js";
import { type Attempt, type OpenResult, openResultOf } from "./result.js";
import { bestSeatOf, openScoreOf } from "./score.js";

export interface OpenFlags extends Consent {
  depth?: Depth;
  rival?: boolean;
  check?: boolean;
  report?: boolean;
}

interface Subject {
  home: string;
  table: Table & { key: string };
  /** The digest of the table's config. */
  setup: string;
  records: Records;
}

/** One for each question, in the same order. */
type Rounds = Standing<OpenResult>[];

function roundsAt(depth: Depth, { table, setup, records }: Subject, questions: readonly Question[]): Promise<Rounds> {
  const tasks = questions.map(
    (question): Task<OpenResult> => ({
      key: `eval/open/1/${digestOf([setup, depth, table.writer])}/${identityOf(question)}`,
      request: { agenda: agendaOf(question), procedure: "round", depth },
      read: (view) => openResultOf(question, view),
      tell: ({ file, place, alone, answer }) =>
        `${file}, ${place}: ${answer.mark}${answer.mark === "right" ? "" : ` (read: ${answer.final ?? "nothing"}; known: ${question.answer})`}; ` +
        `${alone.filter(({ mark }) => mark === "right").length} of ${alone.length} seats were right alone`,
    }),
  );
  return standingsOf(tasks, records);
}

/** The calls that the flags add to the finished rounds, in groups that count only when whole. */
async function extrasOf(
  { records }: Subject,
  questions: readonly Question[],
  rounds: Rounds,
  flags: OpenFlags,
): Promise<Standing<Extra>[][]> {
  const best = bestSeatOf(resultsOf(rounds));
  const groups: Standing<Extra>[][] = [];
  for (const [index, question] of questions.entries()) {
    const result = rounds[index]?.result;
    if (!result || !best) continue;
    if (flags.rival) groups.push(await standingsOf(rivalTasks(question, result, best.seat), records));
    if (flags.check)
      groups.push(await standingsOf(checkTasks(question, result, await records.publicView(result.round)), records));
  }
  return groups;
}

async function evaluationOf(
  subject: Subject,
  depth: Depth,
  questions: readonly Question[],
  rounds: Rounds,
  flags: OpenFlags,
): Promise<OpenEvaluation> {
  const elsewhere = new Map<Depth, (result: OpenResult) => Attempt | undefined>();
  for (const other of DEPTHS.filter((each) => each !== depth)) {
    const theirs = await roundsAt(other, subject, questions);
    const answers = new Map(rounds.map(({ result }, index) => [result, theirs[index]?.result?.answer]));
    elsewhere.set(other, (result) => answers.get(result));
  }
  const groups = await extrasOf(subject, questions, rounds, flags);
  const extras = groups.filter((group) => group.every(({ result }) => result)).flatMap(resultsOf);
  const results = resultsOf(rounds);
  const score = openScoreOf(results, extras, elsewhere) ?? null;
  const advice = score ? adviceOf(score, depth) : [];
  return {
    version: 1,
    form: "open",
    table: subject.table.key,
    depth,
    questions: questions.length,
    done: results.length,
    score,
    advice,
    results,
  };
}

const besidesOf = ({ rival, check }: OpenFlags): string =>
  paragraphs(
    rival && "With --rival, the best seat is asked each question as many times as its round made calls.",
    check && "With --check, each seat but the writer checks every right answer twice, once with a planted error.",
  );

export async function evaluateOpen(subject: Subject, questions: readonly Question[], flags: OpenFlags): Promise<void> {
  const { home, table, records } = subject;
  const depth = flags.depth ?? depthAt(table);
  if (flags.check && depth === "classic")
    throw new Refusal("invalid", "At the depth classic no answer is written for a check. Add --depth full.");
  const rounds = await roundsAt(depth, subject, questions);
  const extrasLeft = async () => (await extrasOf(subject, questions, rounds, flags)).flat().filter(isDue);
  const report = async (): Promise<void> => {
    const evaluation = await evaluationOf(subject, depth, questions, rounds, flags);
    if (flags.check && !evaluation.score?.planted)
      say("No planted error was checked. One is planted only in a written answer that is a number, and right.");
    if (flags.json) printJson(evaluation);
    else print(openMarkdown(evaluation));
  };
  if (flags.report) return report();
  const left = rounds.filter(isDue);
  const [next, ...rest] = left.length > 0 ? left : await extrasLeft();
  if (!next) return report();
  await withClient(home, async (clerk) => {
    const sitting = { clerk, records, table: table.key };
    const besides = besidesOf(flags);
    const uncounted = besides && left.length > 0 && "Those calls come after the rounds, and are not in the estimate.";
    const others =
      left.length === 0 && flags.check && "Every seat at the table may be called, not only the one named above.";
    if (!(await confirm<OpenResult | Extra>(sitting, [next, ...rest], flags, paragraphs(besides, uncounted, others))))
      return;
    try {
      if (await run(sitting, left)) await run(sitting, await extrasLeft());
    } finally {
      await report();
    }
  });
}
