import { join } from "node:path";
import { execa, type Options } from "execa";

const BIN = join(import.meta.dirname, "..", "..", "bin", "roundtable.js");

/** The built command, with none of this machine's environment. It never rejects: look at `exitCode`. */
export const roundtable = (home: string, args: string[], { env, input = "" }: Pick<Options, "env" | "input"> = {}) =>
  execa(process.execPath, [BIN, ...args], {
    extendEnv: false,
    env: { HOME: home, ROUNDTABLE_HOME: home, ...env },
    input,
    reject: false,
  });
