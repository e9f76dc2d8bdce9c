import { readFileSync } from "node:fs";

/** The full size, or with BENCH_SMALL the small one. */
export const sized = <T>(full: T, small: T): T => (process.env.BENCH_SMALL ? small : full);

export function percentile(values: readonly number[], share: number): number {
  if (values.length === 0) throw new Error("Nothing was measured.");
  return values.toSorted((first, second) => first - second)[Math.ceil(values.length * share) - 1]!;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Each work's median time. They take turns, so that a change in the machine's load falls on all alike. */
export async function alternate<Name extends string>(runs: number, works: Record<Name, () => Promise<unknown>>) {
  const rows = (Object.keys(works) as Name[]).map((name) => ({ name, times: [] as number[] }));
  for (let run = 0; run < runs; run++) {
    for (const { name, times } of rows) times.push(await timed(works[name]));
  }
  return Object.fromEntries(rows.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

/** A process's peak resident memory and its processor time so far. It needs Linux. */
export function usageOf(pid: number): { megabytes: number; cpuMs: number } {
  const kilobytes = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1];
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  const [userTicks, systemTicks] = stat.split(") ").at(-1)!.split(" ").slice(11, 13).map(Number);
  return { megabytes: Number(kilobytes) / 1024, cpuMs: (userTicks! + systemTicks!) * 10 };
}

function amount(value: number, unit: string): string {
  const decimals = unit.startsWith("×") ? 3 : Math.abs(value) < 100 ? 1 : 0;
  return `${Number(value.toFixed(decimals))} ${unit}`;
}

export const ms = (value: number): string => amount(value, "ms");

/** Prints a figure beside the most that it should be. */
export function report(label: string, value: number, most: number, unit: string): void {
  console.log(
    `${value <= most ? "met   " : "MISSED"}  ${label}: ${amount(value, unit)} (target ${amount(most, unit)})`,
  );
}

export const note = (text: string): void => console.log(`        ${text}`);
