import type { Command } from "commander";
import { homePath } from "../../config/paths.js";
import { sayToStderr } from "../../stack/progress.js";

export function register(program: Command): void {
  program
    .command("init")
    .description("write a commented config for a table")
    .option("--preset <name>", "four-seat, all-local, arthurian, nine or parley", "four-seat")
    .option("--force", "replace the seats and tables of the config that is there, keeping a copy of it")
    .action(async (options: { preset: string; force?: boolean }) => {
      const { init } = await import("../../stack/init.js");
      process.stdout.write(`${await init(homePath(), options, sayToStderr)}\n`);
    });

  program
    .command("doctor")
    .description("check each part and say how to mend it, without sending a prompt")
    .argument("[seat]", "check only this seat; a browser seat's page is opened")
    .action(doctor);
}

async function doctor(seat: string | undefined): Promise<void> {
  const { diagnose } = await import("../../stack/doctor/doctor.js");
  const { formatFinding } = await import("../../stack/doctor/finding.js");
  let problems = 0;
  for await (const finding of diagnose(homePath(), seat)) {
    process.stdout.write(`${formatFinding(finding)}\n`);
    if (finding.state === "problem") problems++;
  }
  process.stdout.write(
    problems ? `\n${problems} to mend. More help: docs/troubleshooting.md\n` : "\nNothing to mend.\n",
  );
  if (problems) process.exitCode = 1;
}
