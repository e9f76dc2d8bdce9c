import { readFileSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rm } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import which from "which";
import type { Image, Seat, SeatEnvironment } from "../../../clerk/ports/seat.js";
import { hasVision } from "../../../config/providers.js";
import type { SettingsOf } from "../../../config/seats.js";
import { problemOf, SeatError } from "../failure.js";
import { withRetries } from "../http/retry.js";
import { readKey } from "../key.js";
import type { Reply } from "../reply.js";
import { readLimit, readResetTime } from "../reset-time.js";
import { secretsOf } from "../secrets.js";
import { imagesOf, promptOf, settle } from "../settle.js";
import type { Run } from "./run.js";

export type ProgramSettings = SettingsOf<"claude-cli" | "codex-cli">;

/** One run of the program. `folder` is its empty working folder; `scratch`, beside it, is for the seat's own files. */
export interface ProgramCall extends Pick<Run, "program" | "folder" | "env" | "signal"> {
  scratch: string;
  prompt: string;
  images: Image[];
  key?: string;
  reply: Reply;
}

export interface Program {
  name: string;
  command: string;
  npmPackage: string;
  maker: string;
  /** Variables through which the program finds its own sign-in. */
  signIn: string[];
  ask(turn: ProgramCall): Promise<void>;
}

/** What a program needs to start and to reach the network. A key in any other variable is never handed on. */
const BASIC = [
  ...["PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "TMPDIR"],
  ...["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy"],
  ...["SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"],
  ...["SYSTEMROOT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP", "PATHEXT"],
];

/** What the command-line seats share: a fresh folder and a minimal environment for each turn. */
export function programSeat(program: Program, settings: ProgramSettings, environment: SeatEnvironment): Seat {
  const prepare = () => ({
    program: locate(program, settings, environment),
    key: readKey(settings.key_env, environment.env),
  });
  // These programs print reset times with no zone.
  const env: Record<string, string> = { TZ: "UTC" };
  for (const name of [...BASIC, ...program.signIn, ...(settings.pass_env ?? [])]) {
    env[name] ??= environment.env[name] ?? "";
    if (!env[name]) delete env[name];
  }
  return {
    traits: {
      destination: `${settings.url ? new URL(settings.url).host : program.maker}, through ${program.name}`,
      local: false,
      contextTokens: settings.context_tokens ?? 150_000,
      timeoutSeconds: settings.timeout_seconds ?? 900,
      conversation: false,
      constrained: false,
      vision: settings.vision ?? (!settings.url || hasVision({ model: settings.model ?? "" })),
    },
    inspect: async () => problemOf(prepare),
    call: settle(secretsOf(settings, environment.env), (request, reply, context) => {
      const turn = {
        ...prepare(),
        env,
        prompt: promptOf(request),
        images: imagesOf(request),
        reply,
        signal: context.signal,
      };
      const attempt = () => inFreshFolder(reply, (folders) => program.ask({ ...turn, ...folders }));
      return withRetries(attempt, context, () => !reply.begun);
    }),
  };
}

function locate(program: Program, settings: ProgramSettings, { env, home }: SeatEnvironment): Run["program"] {
  const command = settings.command ?? program.command;
  const named = /[/\\]/.test(command) ? resolve(home, command.replace(/^~(?=[/\\])/, env.HOME ?? homedir())) : command;
  // Given no path, `which` would search this process's own.
  const found = which.sync(named, { path: env.PATH || home || tmpdir(), nothrow: true });
  if (found && !/\.(cmd|bat)$/i.test(found)) return [resolve(found)];
  const behind = found && behindScript(resolve(found), program);
  if (behind) return behind;
  const mend = found
    ? "It is a script for a shell, and seats use none. Set the seat's command to the .exe file."
    : `Install it with "npm install -g ${program.npmPackage}", or set the seat's command to its path, with no arguments.`;
  throw new SeatError("misconfigured", `The program "${command}" cannot be run. ${mend}`);
}

/** On Windows, `npm install -g` makes a script for the shell. The program that it starts is in the package beside it. */
function behindScript(script: string, { command, npmPackage }: Program): Run["program"] | undefined {
  const folder = join(dirname(script), "node_modules", npmPackage);
  try {
    const file = join(folder, JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).bin[command]);
    return /\.[cm]?js$/.test(file) ? [process.execPath, file] : [file];
  } catch {
    return undefined;
  }
}

async function inFreshFolder(
  reply: Reply,
  work: (folders: Pick<ProgramCall, "folder" | "scratch">) => Promise<void>,
): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), "roundtable-seat-"));
  const folder = join(scratch, "work");
  try {
    await mkdir(folder);
    await work({ folder, scratch });
  } finally {
    const left = await readdir(folder).catch(() => undefined);
    if (!left) reply.acted("removed its working folder");
    for (const name of left ?? []) reply.acted(`left "${name}" in its working folder`);
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => {
      reply.notes.add(`the folder ${scratch} could not be removed`);
    });
  }
}

/** A reset time is printed without its seconds. */
const ROUNDING_MS = 60_000;

/** The failure for a failed turn whose words are about a usage limit. */
export function limitError(name: string, said: string): SeatError | undefined {
  const limit = readLimit(said);
  if (limit === "throttled") {
    return new SeatError("throttled", `${name} is being throttled. Try again in a while.`, { said, retry: {} });
  }
  if (limit === undefined) return undefined;
  const resetsAt = readResetTime(said, Date.now(), "UTC");
  return quotaError(name, said, resetsAt && resetsAt + ROUNDING_MS);
}

export function quotaError(name: string, said: string, wakesAt: number | undefined): SeatError {
  return new SeatError("quota", `${name} has reached the account's usage limit.`, { said, wakesAt });
}

/** The failure for a program that went away with no result. */
export function exitError({ name, npmPackage }: Pick<Program, "name" | "npmPackage">, complaints: string): SeatError {
  const said = complaints
    .replace(/^WARNING: .*$/gm, "")
    .trim()
    .slice(-300);
  if (/unknown option|unexpected argument/i.test(complaints)) {
    const mend = `Update it with "npm install -g ${npmPackage}".`;
    return new SeatError("misconfigured", `This version of ${name} lacks an option that the seat needs. ${mend}`, {
      said,
    });
  }
  return limitError(name, said) ?? new SeatError("cut_off", `${name} ended without a result.`, { said });
}
