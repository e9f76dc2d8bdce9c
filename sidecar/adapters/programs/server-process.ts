import { closeSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { spawnChild } from "../../../base/child-process.js";
import { Refusal } from "../../../base/refusal.js";

export interface Stoppable {
  stop(): Promise<void>;
}

export interface ServerProcess extends Stoppable {
  /** Resolves when the program ends, for whatever reason. */
  ended: Promise<void>;
  log: string;
}

interface ServerPlan {
  name: string;
  program: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  /** Takes the program's output, and is begun afresh at each start. Its folder is the program's working folder. */
  log: string;
  isReady(): Promise<unknown>;
  readySeconds: number;
}

/** Starts a server that cannot outlive this process, and resolves once it answers. */
export async function startServer(plan: ServerPlan): Promise<ServerProcess> {
  const cwd = dirname(plan.log);
  mkdirSync(cwd, { recursive: true, mode: 0o700 });
  const log = openSync(plan.log, "w", 0o600);
  const { child, stop } = spawnChild(plan.program, plan.args, { cwd, env: plan.env, stdio: ["ignore", log, log] });
  closeSync(log);

  let trouble: string | undefined;
  const ended = new Promise<string>((resolve) => {
    child.once("error", (error) => resolve(`could not be run (${error.message})`));
    child.once("exit", () => resolve("stopped as it started"));
  }).then((how) => {
    trouble = how;
  });

  const deadline = Date.now() + plan.readySeconds * 1000;
  while (!trouble && Date.now() < deadline) {
    if ((await plan.isReady()) && !trouble) return { stop, ended, log: plan.log };
    await sleep(50);
  }
  const how = trouble ?? `did not answer within ${plan.readySeconds} seconds`;
  await stop();
  const lastLines = readFileSync(plan.log, "utf8").trim().split("\n").slice(-5).join("\n");
  throw new Refusal("unavailable", `${plan.name} ${how}. Its log is ${plan.log}, which ends:\n${lastLines}`);
}
