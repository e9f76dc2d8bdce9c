import type { Command } from "commander";
import { ensureHome, homePath } from "../../../../base/paths.js";
import { askedToEnd } from "../../../../base/signals.js";
import { many, port } from "../flags.js";

async function serve(flags: { port?: number; host?: string; allowHost?: string[] }): Promise<void> {
  const home = homePath();
  const [server, { ensureServices }] = await Promise.all([
    import("../../http/serve.js"),
    import("../../../adapters/programs/services.js"),
  ]);
  const signalled = askedToEnd();
  const sidecar = await server.serve({ home, port: flags.port, host: flags.host, allowedHosts: flags.allowHost });
  try {
    const programs = await ensureServices(sidecar.services.config);
    process.stdout.write(`Round Table is listening on ${sidecar.url}\n`);
    await signalled;
    await programs.stop();
  } finally {
    await sidecar.stop();
  }
}

async function token({ mentor }: { mentor?: boolean }): Promise<void> {
  const { mentorToken, readToken } = await import("../../http/token.js");
  const main = readToken(ensureHome());
  process.stdout.write(`${mentor ? mentorToken(main) : main}\n`);
}

export function register(program: Command): void {
  program
    .command("serve")
    .description("Run the sidecar")
    .option("--port <n>", "the port (default: 8787)", port)
    .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
    .option("--allow-host <name>", "another host name to answer to; repeat for more", many)
    .action(serve);

  program
    .command("token")
    .description("Print the sidecar's token")
    .option("--mentor", "print instead a token that is good for the mentor's route alone")
    .action(token);
}
