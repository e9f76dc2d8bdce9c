import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";

/** Far more than the five seconds that a seat's program is given to end. */
const LEAVING_MS = 30_000;

/** Zombies have ended, and only wait for a parent to notice. */
async function living(): Promise<{ pid: number; parent: number }[]> {
  const { stdout } = await execa("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "stat="], { lines: true });
  const rows = stdout.map((line) => line.trim().split(/\s+/));
  return rows.flatMap(([pid, parent, state]) =>
    state?.[0] === "Z" ? [] : { pid: Number(pid), parent: Number(parent) },
  );
}

/**
 * Sends SIGKILL, and gives the process's descendants. It is frozen first, so that the list is exactly that of its last
 * moment. Undefined if it had ended already.
 */
export async function killNine(victim: number): Promise<number[] | undefined> {
  try {
    process.kill(victim, "SIGSTOP");
  } catch {
    return undefined;
  }
  const table = await living();
  if (!table.some(({ pid }) => pid === victim)) return undefined;
  process.kill(victim, "SIGKILL");
  const family = [victim];
  for (const member of family) family.push(...table.filter(({ parent }) => parent === member).map(({ pid }) => pid));
  return family.slice(1);
}

/** Those of the processes that do not end by themselves. */
export async function leftBehind(pids: readonly number[]): Promise<number[]> {
  const deadline = Date.now() + LEAVING_MS;
  let left = [...new Set(pids)];
  while (left.length > 0 && Date.now() < deadline) {
    const table = await living();
    left = left.filter((pid) => table.some((row) => row.pid === pid));
    if (left.length > 0) await sleep(100);
  }
  return left;
}
