import type { Command } from "commander";
import { homePath } from "../../../../base/paths.js";
import { askedToEnd } from "../../../../base/signals.js";
import { port } from "../flags.js";

async function show(sidecar: { url: string; token: string }): Promise<void> {
  const { cockpitLink } = await import("../../http/cockpit/link.js");
  process.stderr.write("Open this link to sign in. It works once, within ten minutes.\n");
  process.stdout.write(`${await cockpitLink(sidecar, homePath())}\n`);
  if (!process.stdout.isTTY) return;
  // The browser gets a link of its own, so that the printed one still works if the wrong browser opens.
  const { default: open } = await import("open");
  const opening = await open(await cockpitLink(sidecar, homePath())).catch(() => undefined);
  opening?.on("error", () => process.stderr.write("No browser could be started. Open the link yourself.\n"));
}

async function cockpit(flags: { port?: number }): Promise<void> {
  const home = homePath();
  const running = await (await import("../../http/address.js")).findSidecar(home);
  if (running) return show(running);

  const [{ serve }, { ensureServices }] = await Promise.all([
    import("../../http/serve.js"),
    import("../../../adapters/programs/services.js"),
  ]);
  const signalled = askedToEnd();
  const sidecar = await serve({ home, port: flags.port });
  try {
    const programs = await ensureServices(sidecar.services.config);
    try {
      await show(sidecar);
      process.stderr.write("Round Table runs until you press Ctrl+C.\n");
      await signalled;
    } finally {
      await programs.stop();
    }
  } finally {
    await sidecar.stop();
  }
}

export function register(program: Command): void {
  program
    .command("cockpit")
    .description("Open the cockpit in your browser, starting the sidecar if it is not running")
    .option("--port <n>", "the port, if the sidecar has to be started (default: 8787)", port)
    .action(cockpit);
}
