import { typed } from "../../../base/invocation.js";
import { showPreflight } from "../../chat/preflight.js";
import type { ClerkClient } from "../../clerk/client.js";
import { tableOf } from "../../clerk/seating.js";
import { rosterOf } from "../../config/cross-check.js";
import type { Config } from "../../config/schema.js";
import { plainMarkup } from "../../present/markup.js";
import type { RoundView } from "../../present/view.js";
import type { Depth } from "../../protocol/setup.js";
import { withClient } from "./open-client.js";
import { attend, printResult, resumeRound } from "./run-round.js";
import { prepareTable, weaknessOf } from "./setup/starter-table.js";
import { askOperator, isAttended, say } from "./terminal.js";

const EXAMPLE = "How can a complete beginner learn to cook? Give three short tips.";

/** A first round reaches its minutes without the newcomer having to learn how to rule. */
const OPTIONS = { pause: false, brief: true };

export async function start(home: string, given: string): Promise<void> {
  const { config, stop } = await prepareTable(home, say);
  try {
    const weakness = weaknessOf(config);
    if (weakness) say(`\n${weakness}`);
    const agenda = given || (await chooseQuestion());
    if (agenda === undefined) return;
    await withClient(home, async (clerk) => {
      const view = await sit(clerk, await clerk.convene({ agenda, depth: firstDepth(config) }));
      printResult(view, OPTIONS);
      if (view.status === "ended") say(`\n${nextSteps(config, weakness !== undefined)}`);
    });
  } finally {
    await stop();
  }
}

/** Local models take turns on one machine, where a full round can keep a newcomer waiting for a quarter of an hour. */
function firstDepth(config: Config): Depth | undefined {
  const table = tableOf(config);
  const isSlow = rosterOf(table).every((key) => config.seats[key]?.kind === "ollama");
  return isSlow && table.procedure === "round" ? (table.depth ?? "quick") : undefined;
}

async function chooseQuestion(): Promise<string | undefined> {
  if (!isAttended()) return EXAMPLE;
  say(`\nType a question for the table, or press Enter for this one:\n  ${EXAMPLE}`);
  const answer = await askOperator("> ");
  return answer === "" ? EXAMPLE : answer;
}

/** With nobody there to agree, a round goes ahead only if none of it leaves the machine. */
async function sit(clerk: ClerkClient, preflight: RoundView): Promise<RoundView> {
  if (isAttended()) return attend(clerk, preflight, OPTIONS);
  if (!preflight.seats.every(({ local }) => local)) return preflight;
  say(`\n${showPreflight(preflight, { markup: plainMarkup })}`);
  return resumeRound(clerk, preflight, { ...OPTIONS, yes: true });
}

function nextSteps(config: Config, isStarter: boolean): string {
  const hasMemory = Object.values(config.tables).some(({ memory }) => memory);
  const steps = [
    [isStarter ? "Seat better models, in Settings" : "Change the seats, in Settings", "cockpit"],
    ["Seat your Open WebUI's models", "join"],
    ["Use the table in a chat", "up"],
    ["Ask your own question", 'ask "YOUR QUESTION"'],
    ...(hasMemory ? [["Give the chair your notes", "memory add FOLDER"]] : []),
  ];
  return ["Next:", ...steps.map(([what, args = ""]) => `  ${`${what}:`.padEnd(36)}${typed(args)}`)].join("\n");
}
