import { spawnChild } from "../../../../base/child-process.js";
import { SeatError } from "../failure.js";
import type { Framing } from "../lines.js";

export interface Run {
  /** The file to run, and any arguments that must come first. */
  program: [string, ...string[]];
  args: string[];
  folder: string;
  env: Record<string, string>;
  input: string;
  output: Framing;
  /** Once this holds, the program has said all it will, and has only a moment left to exit. */
  finished?: () => boolean;
  signal: AbortSignal;
}

const EXIT_GRACE_MS = 3000;
const KEPT_ERROR_LENGTH = 4000;

/**
 * Runs a program with no shell, and resolves with the end of its standard error once it is gone.
 * Neither it nor anything it starts outlives the signal, an error in reading its output, or this process.
 */
export async function runProgram(run: Run): Promise<string> {
  run.signal.throwIfAborted();
  const [file, ...args] = [...run.program, ...run.args];
  const { child, stop } = spawnChild(file, args, { cwd: run.folder, env: run.env, stdio: "pipe" });
  let complaints = "";
  let grace: NodeJS.Timeout | undefined;
  let onAbort = () => {};
  try {
    await new Promise<void>((resolve, reject) => {
      const leaveSoon = () => {
        grace ??= setTimeout(resolve, EXIT_GRACE_MS);
      };
      onAbort = () => reject(run.signal.reason);
      run.signal.addEventListener("abort", onAbort);
      child.on("error", ({ message }) => {
        reject(new SeatError("misconfigured", "The seat's command could not be started.", { said: message }));
      });
      // Something that the program left behind may hold its pipes open.
      child.on("exit", leaveSoon).on("close", () => resolve());
      child.stderr?.setEncoding("utf8").on("data", (text: string) => {
        complaints = (complaints + text).slice(-KEPT_ERROR_LENGTH);
      });
      child.stdout?.setEncoding("utf8").on("data", (text: string) => {
        try {
          run.output.feed(text);
          if (run.finished?.()) leaveSoon();
        } catch (error) {
          child.stdout?.destroy();
          reject(error);
        }
      });
      // A program that exits without reading its prompt says why on its other streams.
      child.stdin?.on("error", () => {}).end(run.input);
    });
    run.output.end();
    return complaints;
  } finally {
    clearTimeout(grace);
    run.signal.removeEventListener("abort", onAbort);
    await stop();
    for (const stream of child.stdio) stream?.destroy();
  }
}
