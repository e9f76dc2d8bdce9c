// A home in which rounds are killed, with seats that note every call they get.
import { EventEmitter } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { kindOf, tableHome, usualLine } from "../../stand-ins/table.js";
import { seeded } from "../seeded.js";

const result = (text: string): string => JSON.stringify({ type: "result", subtype: "success", result: text });

/**
 * Stands in for `claude -p`. It starts a child that would outlive it by two minutes, if nothing ended that. Given a
 * file "stall-KIND", it takes the file away and never answers that one call.
 */
const PROGRAM = `#!/bin/sh
sleep 120 </dev/null >/dev/null 2>&1 &
printf '%s\\n' $$ $! >> "$HOME/program-pids"
case $(cat) in
  *"write the table's one answer"*) turn=synthesis/1 reply='${result(usualLine("synthesis", "coder"))}' ;;
  *"Check the answer above"*) turn=check/1 reply='${result("1 AGREE")}' ;;
  *"Take exactly one disposition"*) turn=review/1 reply='${result("SUPPORT A")}' ;;
  *"Give your own complete answer"*) turn=opening/0 reply='${result("The opening of coder.")}' ;;
  *) exit 1 ;;
esac
echo "$turn/coder" >> "$HOME/program-calls"
rm "$HOME/stall-$(dirname $turn)" 2>/dev/null && wait
printf '%s\\n' "$reply"
`;

const STAGES = {
  opening: "opening/0",
  review: "review/1",
  synthesis: "synthesis/1",
  check: "check/1",
  minutes: "minutes",
};
const LONGEST_REPLY_MS = 40;
const LONGEST_DELAY_MS = 40;

export type Scene = Awaited<ReturnType<typeof openScene>>;
export type Trial = ReturnType<Scene["trial"]>;

export async function openScene() {
  const tables = {
    main: { chair: "chair", seats: ["ann", "bo", "cy"] },
    program: { chair: "chair", seats: ["ann", "bo", "coder"] },
  };
  const { server, home, close } = await tableHome(undefined, {
    seats: { coder: { kind: "claude-cli", command: "./program" } },
    config: { tables },
  });
  const [records, scratch] = [join(home, "audit"), join(home, "tmp")];
  for (const folder of [records, scratch]) mkdirSync(folder);
  writeFileSync(join(home, "program"), PROGRAM, { mode: 0o755 });
  const steps = new EventEmitter();
  const watchers = [home, records].map((folder) => watch(folder, (_change, name) => steps.emit("file", name)));
  const lines = (name: string): string[] => readFileSync(join(home, name), "utf8").split("\n").slice(0, -1);

  /** One round, one at a time. The seed picks its table, how long each reply takes, and the moment of the kill. */
  function trial(seed: number) {
    const below = seeded(seed);
    const table = seed % 3 === 2 ? "main" : "program";
    const stall = seed % 3 === 0 && `stall-${below(2) ? "opening" : "review"}`;
    const agenda = `Which way should trial ${seed} go?`;
    const [step, delayMs] = [below(table === "main" ? 14 : 11), below(LONGEST_DELAY_MS)];
    const earlier = new Set(readdirSync(records));
    const isOwn = (name: string): boolean => name.endsWith(".jsonl") && !earlier.has(name);
    const called: string[] = [];
    for (const name of ["program-pids", "program-calls"]) writeFileSync(join(home, name), "");
    if (stall) writeFileSync(join(home, stall), "");

    // The kill comes a little after the program stalls, the record's file appears, or the server gets its n-th call.
    const moment = new Promise<void>((reached) => {
      steps.removeAllListeners().on("file", (name) => {
        if (stall ? !existsSync(join(home, stall)) : step === 0 && isOwn(name)) reached();
      });
      server.script = (call) => {
        const kind = kindOf(call);
        if (call.raw.includes(agenda) && called.push(`${STAGES[kind]}/${call.model}`) === step && !stall) reached();
        return { text: usualLine(kind, call.model), delayMs: below(LONGEST_REPLY_MS) };
      };
    }).then(() => (delayMs > 0 ? sleep(delayMs) : undefined));

    return {
      table,
      agenda,
      moment,
      /** Each call that a seat has had, as "stage/seat". */
      calls: (): string[] => [...called, ...lines("program-calls")],
      programPids: (): number[] => lines("program-pids").map(Number),
      record(): string | undefined {
        const name = readdirSync(records).find(isOwn);
        return name && join(records, name);
      },
    };
  }

  return {
    home,
    env: { PATH: process.env.PATH, TMPDIR: scratch },
    trial,
    async close() {
      for (const watcher of watchers) watcher.close();
      await close();
    },
  };
}
