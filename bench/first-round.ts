// `npm start` in a fresh clone of what is committed, with an empty home, cache and npm cache, and no Ollama running.
import { loadavg } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { shippedPath } from "../base/paths.js";
import { newcomer } from "../tests/real/support/stack.js";

export async function run(): Promise<void> {
  const user = await newcomer();
  try {
    const cwd = join(user.folder, "clone");
    await execa("git", ["clone", shippedPath(), cwd]);
    const env = {
      ...user.env,
      ROUNDTABLE_CACHE: join(user.folder, "cache"),
      npm_config_cache: join(user.folder, "npm"),
    };
    for (const time of ["first", "second"]) {
      const began = Date.now();
      const seconds = () => Math.round((Date.now() - began) / 1000);
      let preflight: number | undefined;
      for await (const line of execa("npm", ["start"], { cwd, env, all: true }).iterable({ from: "all" })) {
        if (line.includes("Preflight")) preflight ??= seconds();
        console.error(`${seconds()} s  ${line}`);
      }
      console.log(
        `${time} start: preflight at ${preflight} s, minutes at ${seconds()} s, load ${loadavg()[1]?.toFixed(1)}`,
      );
    }
  } finally {
    await user.close();
  }
}
