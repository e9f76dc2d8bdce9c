// Kills a running round with SIGKILL at a seeded moment, resumes it, and asserts what a crash must never cost.
// The system outlives the process here, so this does not show what a power cut does to unsynced writes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { parseLine, rowsOf, type StoredLine } from "../../../audit/line.js";
import { verifyRecord } from "../../../audit/verify.js";
import { type Acknowledged, DOORS, type Door } from "./doors.js";
import { killNine, leftBehind } from "./processes.js";
import { openScene, type Trial } from "./scene.js";

const TURNS = 13;
const MOMENT_MS = 60_000;

export interface Kill {
  /** How far the record had come. */
  stage: "empty" | "preflight" | "opening" | "review" | "synthesis" | "check" | "minutes" | "ended";
  acknowledged: number;
  finishedTurns: number;
  /** The processes that the victim had running. */
  children: number;
}

const linesOf = (bytes: Buffer): StoredLine[] => [...rowsOf(bytes)].flatMap((row) => parseLine(row.bytes) ?? []);
const count = (list: string[], item: string): number => list.filter((other) => other === item).length;

/** As "stage/seat", which is how the seats note their calls. */
function turnsIn(lines: StoredLine[], type: "turn_started" | "turn_finished"): string[] {
  const turns = lines.filter((line) => line.type === type).map(({ turn }) => String(turn));
  return turns.map((turn) => turn.replace(/^minutes\/\d+/, "minutes"));
}

function stageOf(lines: StoredLine[]): Kill["stage"] {
  if (lines.length === 0) return "empty";
  if (lines.some(({ type }) => type === "ended")) return "ended";
  return (lines.findLast(({ type }) => type === "turn_started")?.kind ?? "preflight") as Kill["stage"];
}

function assertNothingLost(lines: StoredLine[], told: Acknowledged[], calls: string[]): void {
  const isKept = (event: Acknowledged): boolean =>
    lines.some((line) => Object.entries(event).every(([key, value]) => isDeepStrictEqual(line[key], value)));
  const lost = told.filter((event) => !isKept(event));
  assert.deepEqual(lost, [], "Acknowledged events are not on the record.");
  const started = turnsIn(lines, "turn_started");
  const unrecorded = calls.filter((call) => count(calls, call) > count(started, call));
  assert.deepEqual(unrecorded, [], "Seats were called with no intent on the record.");
}

async function assertVerifies(record: string, home: string, sealed?: true): Promise<void> {
  const verdict = await verifyRecord(record, { home });
  assert.deepEqual(verdict.problems, [], "The record does not verify.");
  if (sealed) assert.ok(verdict.sealed, "The finished record is not sealed.");
}

/** Undefined if `ask` had ended before its moment came. */
async function killOnce(door: Door, trial: Trial, home: string): Promise<Kill | undefined> {
  const { pid, told } = await door.begin(trial);
  const inTime = await Promise.race([trial.moment.then(() => true), sleep(MOMENT_MS, false, { ref: false })]);
  const children = await killNine(pid);
  const acknowledged = await told();
  assert.ok(inTime, "The round never came to the moment of its kill.");
  if (!children) return undefined;
  assert.deepEqual(await leftBehind([...children, ...trial.programPids()]), [], "Processes outlived the kill.");

  const record = trial.record()!;
  const kept = readFileSync(record);
  const lines = linesOf(kept);
  const finished = turnsIn(lines, "turn_finished");
  const kill = {
    stage: stageOf(lines),
    acknowledged: acknowledged.length,
    finishedTurns: finished.length,
    children: children.length,
  };
  assertNothingLost(lines, acknowledged, trial.calls());
  await assertVerifies(record, home);
  if (kill.stage === "empty") return kill;

  const view = await door.resume(String(lines[0]!.id));
  assert.deepEqual(
    [view.status, view.outcome, ...view.turns.map(({ status }) => status)],
    ["ended", "CONSENSUS", ...Array(TURNS).fill("finished")],
  );
  const whole = readFileSync(record);
  assert.ok(whole.subarray(0, kept.length).equals(kept), "Resuming rewrote the record.");
  assertNothingLost(linesOf(whole), acknowledged, trial.calls());
  const repeated = finished.filter((turn) => count(trial.calls(), turn) !== 1);
  assert.deepEqual(repeated, [], "Finished turns were called again.");
  await assertVerifies(record, home, true);
  assert.deepEqual(await leftBehind(trial.programPids()), [], "Processes outlived the resumed round.");
  return kill;
}

/** Makes `kills` kills in one home, with the seeds from `firstSeed` on. It rejects at the first that breaks a promise. */
export async function killRepeatedly(name: keyof typeof DOORS, kills: number, firstSeed: number): Promise<Kill[]> {
  const scene = await openScene();
  const door = DOORS[name](scene);
  const made: Kill[] = [];
  try {
    for (let seed = firstSeed; made.length < kills; seed++) {
      assert.ok(seed < firstSeed + kills * 3, "Most rounds were over before they could be killed.");
      const kill = await killOnce(door, scene.trial(seed), scene.home).catch((error: Error) => {
        error.message = `Killing ${name} with seed ${seed}: ${error.message}`;
        throw error;
      });
      if (kill) made.push(kill);
    }
    return made;
  } finally {
    await door.close();
    await scene.close();
  }
}
