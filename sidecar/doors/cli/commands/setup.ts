import type { Command } from "commander";
import { homePath } from "../../../../base/paths.js";
import { sayToStderr } from "../../../../base/progress.js";
import { port } from "../flags.js";

export function register(program: Command): void {
  program
    .command("start")
    .description("Set up whatever is missing, and hold a first round")
    .argument("[question...]", "what to ask; left out, you are asked, or an example is used")
    .action(async (words: string[]) => (await import("../start.js")).start(homePath(), words.join(" ").trim()));

  program
    .command("up")
    .description("Run the sidecar and Open WebUI, with the pipe installed, until Ctrl-C")
    .option("--port <n>", "the sidecar's port (default: 8787)", port)
    .option("--host <address>", "the address that the sidecar listens on (default: 127.0.0.1)")
    .option("--sidecar-url <url>", "the sidecar's address as Open WebUI reaches it")
    .option("--webui-port <n>", "the private Open WebUI's port (default: the last one used, or 3000)", port)
    .action(async (flags) => (await import("../up.js")).up(homePath(), flags));

  program
    .command("init")
    .description("Write a commented config for a table")
    .option("--preset <name>", "four-seat, all-local, arthurian, nine or parley", "four-seat")
    .option("--force", "replace the seats and tables of the config that is there, keeping a copy of it")
    .action(async (options: { preset: string; force?: boolean }) => {
      const { init } = await import("../setup/init.js");
      process.stdout.write(`${await init(homePath(), options, sayToStderr)}\n`);
    });

  program
    .command("doctor")
    .description("Check each part and say how to mend it, without sending a prompt")
    .argument("[seat]", "check only this seat; a browser seat's page is opened")
    .action(doctor);
}

async function doctor(seat: string | undefined): Promise<void> {
  const { diagnose } = await import("../doctor/doctor.js");
  const { formatFinding } = await import("../doctor/finding.js");
  const seen = { ok: 0, warning: 0, problem: 0 };
  for await (const finding of diagnose(homePath(), seat)) {
    process.stdout.write(`${formatFinding(finding)}\n`);
    seen[finding.state]++;
  }
  const calm = seen.warning ? "No problem, but read each warning." : "Nothing to mend.";
  process.stdout.write(`\n${seen.problem ? `${seen.problem} to mend. More help: docs/troubleshooting.md` : calm}\n`);
  if (seen.problem) process.exitCode = 1;
}
