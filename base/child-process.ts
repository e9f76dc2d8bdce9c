import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { resolve } from "node:path";
import which from "which";

const GRACE_SECONDS = 5;

// Reads a process group's number, then waits for its pipe to close, which the system does however the owner dies.
const WATCHDOG = `
trap '' HUP INT TERM
read -r group || exit 0
read -r _
kill -s TERM -- "-$group" || exit 0
waited=0
while [ "$waited" -lt ${GRACE_SECONDS} ]; do
  sleep 1
  kill -s 0 -- "-$group" || exit 0
  waited=$((waited + 1))
done
kill -s KILL -- "-$group"
`;

// The child gives the watchdog its own number and only then becomes the program. If the owner gave it, a kill between
// starting the child and telling of it would leave the child unwatched. The arguments are passed on, never parsed.
const ENLIST = 'unset PWD; echo $$ >&3 && exec "$@" 3>&-';

export interface Child {
  child: ChildProcess;
  /** Ends the child and all it started: SIGTERM, then SIGKILL after five seconds. Resolves once the child is gone. */
  stop(): Promise<void>;
}

type Stream = "pipe" | "ignore" | "inherit" | number;

interface Options {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  stdio?: "pipe" | "inherit" | [Stream, Stream, Stream];
}

/**
 * Like `spawn`, but the child and whatever it starts cannot outlive this process, even after `kill -9`.
 * The child leads its own process group, so a terminal's Ctrl-C does not reach it directly.
 * As with `spawn`, listen for `error` on the child: a missing program is reported there.
 */
export function spawnChild(command: string, args: readonly string[], options: Options = {}): Child {
  const named = command.includes("/") ? resolve(options.cwd ?? "", command) : command;
  const program = which.sync(named, { path: options.env?.PATH, nothrow: true });
  // On Windows Node keeps its children in a job object, which the system ends together with their owner.
  // A program that cannot be run is left to `spawn` too, which says why.
  if (process.platform === "win32" || !program) {
    const child = spawn(command, args, { ...options, detached: false, windowsHide: true });
    return { child, stop: () => stop(child, () => child.kill()) };
  }

  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` },
  });
  const pipe = watchdog.stdin as Socket;
  const release = () => pipe.end();
  watchdog.unref();
  pipe.unref();

  const { stdio = "pipe" } = options;
  const streams = typeof stdio === "string" ? [stdio, stdio, stdio] : stdio;
  let child: ChildProcess;
  try {
    child = spawn("/bin/sh", ["-c", ENLIST, "sh", resolve(program), ...args], {
      ...options,
      stdio: [...streams, pipe],
      detached: true,
    });
  } catch (error) {
    release();
    throw error;
  }
  // Without its watchdog the child could be left behind, so it does not run.
  for (const link of [watchdog, pipe]) link.on("error", () => child.kill("SIGKILL"));
  if (child.pid === undefined) release();
  child.once("exit", release);
  return { child, stop: () => stop(child, release) };
}

async function stop(child: ChildProcess, end: () => void): Promise<void> {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  const exited = once(child, "exit");
  const deadline = setTimeout(() => child.kill("SIGKILL"), (GRACE_SECONDS + 1) * 1000);
  end();
  await exited.finally(() => clearTimeout(deadline));
}
