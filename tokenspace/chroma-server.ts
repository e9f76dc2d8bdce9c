import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { spawnChild } from "../base/child-process.js";
import { Refusal } from "../base/refusal.js";
import { withDeadline } from "../base/waiting.js";

/** The launcher calls an internal entry point, so the version is fixed. */
export const CHROMA_VERSION = "1.5.9";
const START_SECONDS = 60;
const HEARTBEAT_SECONDS = 7;

// Two servers on one folder would damage it. The server's own process holds the lock, so the lock lasts exactly as
// long as the server does. A launcher that finds it taken prints the holder's port and leaves.
const LAUNCHER = `
import pathlib, socket, sqlite3, sys
port_file = pathlib.Path("port")
lock = sqlite3.connect("lock", timeout=0, isolation_level=None)
try:
    lock.execute("BEGIN EXCLUSIVE")
except sqlite3.OperationalError:
    print(port_file.read_text() if port_file.exists() else "", flush=True)
    sys.exit()
with socket.socket() as probe:
    probe.bind(("127.0.0.1", 0))
    port = str(probe.getsockname()[1])
port_file.write_text(port)
print(port, flush=True)
sys.path.insert(0, sys.argv[1])
import chromadb_rust_bindings
chromadb_rust_bindings.cli(["chroma", "run", "--path", "data", "--host", "127.0.0.1", "--port", port])
`;

/** A Python, and the folder that Chroma's wheel was unpacked into. */
export interface ChromaProgram {
  python: string;
  packages: string;
}

export interface ChromaServer {
  url: string;
  /** Stops the server if this process started it. */
  release(): Promise<void>;
}

/** The one Chroma that serves a folder: another process's if it is running, else a new one that ends with this one. */
export async function serveChroma(program: ChromaProgram, folder: string, signal: AbortSignal): Promise<ChromaServer> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const deadline = withDeadline(START_SECONDS, signal);
  try {
    for (;;) {
      const server = await launch(program, folder, deadline);
      if (server) return server;
      await sleep(100, undefined, { signal: deadline });
    }
  } catch (error) {
    signal.throwIfAborted();
    throw deadline.aborted ? notStarted(`it was not ready in ${START_SECONDS} seconds`) : error;
  }
}

function notStarted(cause: string): Refusal {
  const mend = 'Run "roundtable memory reindex", or name a running Chroma under memory.chroma in the config.';
  return new Refusal("unavailable", `Memory's Chroma did not start: ${cause}. ${mend}`);
}

/** Gives nothing when the folder's server belongs to another process and is still starting or already ending. */
async function launch(program: ChromaProgram, cwd: string, signal: AbortSignal): Promise<ChromaServer | undefined> {
  // Chroma takes settings from CHROMA_ variables, which are meant for the user's other Chromas.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("CHROMA_")));
  const { child, stop } = spawnChild(program.python, ["-I", "-S", "-c", LAUNCHER, program.packages], { cwd, env });
  let printed = "";
  let complaint = "";
  let ended = false;
  child.stdout?.on("data", (bytes) => {
    printed = (printed + bytes).slice(0, 20);
  });
  child.stderr?.on("data", (bytes) => {
    complaint = (complaint + bytes).slice(-400);
  });
  once(child, "close")
    .catch((error: Error) => {
      complaint = error.message;
    })
    .finally(() => {
      ended = true;
    });

  try {
    for (;;) {
      const over = ended;
      const port = /^(\d+)\r?\n/.exec(printed)?.[1];
      const url = `http://127.0.0.1:${port}`;
      if (over && child.exitCode !== 0)
        throw notStarted(complaint.trim().split("\n").at(-1) || "it ended without a word");
      if (port && (await answers(url, signal))) {
        for (const handle of [child, child.stdin, child.stdout, child.stderr]) (handle as Socket | null)?.unref();
        return { url, release: stop };
      }
      if (over) return undefined;
      await sleep(20, undefined, { signal });
    }
  } catch (error) {
    await stop();
    throw error;
  }
}

/** A server that takes the connection and then says nothing is frozen, and is refused: trying again would only wait. */
export async function answers(url: string, signal: AbortSignal): Promise<boolean> {
  const deadline = withDeadline(HEARTBEAT_SECONDS, signal);
  try {
    const response = await fetch(`${url}/api/v2/heartbeat`, { signal: deadline, redirect: "error" });
    await response.arrayBuffer();
    return response.ok;
  } catch {
    if (signal.aborted || !deadline.aborted) return false;
    const mend = "Your notes are safe. If it happens again, restart Chroma, or Round Table if that starts it for you";
    throw new Refusal("unavailable", `Memory's Chroma has not answered for ${HEARTBEAT_SECONDS} seconds. ${mend}.`);
  }
}
