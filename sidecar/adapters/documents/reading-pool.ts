import { type ChildProcess, fork } from "node:child_process";
import { shippedPath } from "../../../base/paths.js";
import { Refusal, type RefusalCode } from "../../../base/refusal.js";
import type { Jobs } from "./jobs.js";
import { cannotStart } from "./reading.js";

const PROGRAM = shippedPath("dist", "sidecar", "adapters", "documents", "reading-process.js");
const IDLE_SECONDS = 10;
const MOST_AT_ONCE = 2;

interface Answer<Value> {
  value: Value;
  error?: string;
  code?: RefusalCode;
}

/** Runs readers in processes of their own, so that no file can stall the sidecar or exhaust its memory. */
export class ReadingPool {
  private readonly idle = new Map<ChildProcess, NodeJS.Timeout>();
  private readonly waiting: (() => void)[] = [];
  private busy = 0;

  constructor(
    private readonly limits: { seconds: number; megabytes: number },
    private readonly program: string = PROGRAM,
  ) {}

  async run<Job extends keyof Jobs>(job: Job, ...args: Parameters<Jobs[Job]>): Promise<Awaited<ReturnType<Jobs[Job]>>> {
    if (this.busy < MOST_AT_ONCE) this.busy++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      const child = this.take();
      const { value, error, code } = await this.ask<Awaited<ReturnType<Jobs[Job]>>>(child, { job, args });
      this.rest(child);
      if (error === undefined) return value;
      throw code ? new Refusal(code, error) : new Error(error);
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.busy--;
    }
  }

  private take(): ChildProcess {
    for (const [child, timer] of this.idle) {
      this.idle.delete(child);
      clearTimeout(timer);
      if (child.connected && child.exitCode === null && child.signalCode === null) return child;
    }
    const { megabytes } = this.limits;
    // With Node's usual room for new objects, a large sheet spends nearly half its time on collecting garbage.
    const execArgv = [`--max-old-space-size=${Math.round(megabytes * 0.75)}`, "--max-semi-space-size=64"];
    const child = fork(this.program, [String(megabytes * 1024 * 1024)], {
      execArgv,
      serialization: "advanced",
      stdio: "ignore",
    });
    // The deadline's timer keeps this process alive during a job. An idle reader must not.
    child.unref();
    child.channel?.unref();
    return child;
  }

  private rest(child: ChildProcess): void {
    const end = (): void => {
      this.idle.delete(child);
      child.kill();
    };
    this.idle.set(child, setTimeout(end, IDLE_SECONDS * 1000).unref());
  }

  private ask<Value>(child: ChildProcess, message: object): Promise<Answer<Value>> {
    const { seconds, megabytes } = this.limits;
    let deadline: NodeJS.Timeout;
    let hasBegun = false;
    return new Promise<Answer<Value>>((resolve, reject) => {
      const tooMuch = (cost: string): void =>
        reject(new Refusal("too_large", `Reading it takes over ${cost}. Split it into smaller files.`));
      deadline = setTimeout(() => {
        tooMuch(`${seconds} seconds`);
        child.kill("SIGKILL");
      }, seconds * 1000);
      child.on("message", (answer: Answer<Value> | "begun") => {
        if (answer === "begun") hasBegun = true;
        else resolve(answer);
      });
      child.once("error", (error) => reject(cannotStart(error.message, "Close some programs and try again.")));
      child.once("exit", (code, signal) => {
        if (signal === "SIGKILL" || signal === "SIGABRT") tooMuch(`${megabytes} MB of memory`);
        else if (hasBegun) reject(new Error(`its reader stopped with ${signal ?? `code ${code}`}`));
        else reject(cannotStart(`${this.program} is missing or does not load`));
      });
      // If the process is gone, its exit tells why.
      child.send?.(message, () => {});
    }).finally(() => {
      clearTimeout(deadline);
      for (const event of ["message", "error", "exit"]) child.removeAllListeners(event);
      child.channel?.unref();
    });
  }
}

export const readers = new ReadingPool({ seconds: 120, megabytes: 1500 });
