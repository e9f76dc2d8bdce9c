import type { Command } from "commander";
import { Refusal } from "../../../../base/refusal.js";

export function register(program: Command): void {
  program
    .command("login")
    .description("open a browser seat's window, so that you can sign in by hand")
    .argument("<seat>", "the seat's key in roundtable.yaml")
    .action(signIn);
}

async function signIn(key: string): Promise<void> {
  const { homePath } = await import("../../../../base/paths.js");
  const { configPath, loadConfig } = await import("../../../config/load.js");
  const { login } = await import("../../../adapters/seats/browser/login.js");
  const { BROWSER_TERMS_NOTICE } = await import("../../../adapters/seats/browser/terms.js");

  const home = homePath();
  const config = loadConfig(home);
  const settings = config.seats[key];
  if (settings?.kind !== "browser") {
    const keys = Object.keys(config.seats).filter((other) => config.seats[other]?.kind === "browser");
    const mend =
      keys.length > 0
        ? `Choose from: ${keys.join(", ")}.`
        : `Add one under "seats:" in ${configPath(home)}, such as "chatgpt: { kind: browser, site: chatgpt }".`;
    throw new Refusal("not_found", `There is no browser seat "${key}". ${mend}`);
  }

  const say = (line: string) => process.stderr.write(`${line}\n`);
  say(`${BROWSER_TERMS_NOTICE}\n`);
  const environment = { key, home, env: process.env, trustedHosts: config.trusted_hosts, plainFilesAllowed: false };
  process.stdout.write(`${await login(settings, environment, say)}\n`);
}
