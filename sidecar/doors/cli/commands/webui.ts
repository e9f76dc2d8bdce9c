import type { Command } from "commander";
import { homePath } from "../../../../base/paths.js";
import { port } from "../flags.js";

export function register(program: Command): void {
  program
    .command("join")
    .description("Seat the models of the Open WebUI that you already run, and add the table to its picker")
    .argument("[address]", "Open WebUI's address; left out, you are asked")
    .option("--email <address>", "an administrator's email (default: WEBUI_ADMIN_EMAIL)")
    .option("--models <names>", "the models to seat, with commas between; left out, you tick them")
    .option("--port <n>", "the sidecar's port (default: 8787)", port)
    .option("--host <address>", "the address that the sidecar listens on (default: 127.0.0.1)")
    .option("--sidecar-url <address>", "where Open WebUI reaches the sidecar (default: found by trying)")
    .addHelpText("after", "\nThe password is typed, or read from WEBUI_ADMIN_PASSWORD. WEBUI_API_KEY serves for both.")
    .action(async (address, flags) => (await import("../join.js")).join(homePath(), address, flags));

  program
    .command("webui")
    .description("Connect Open WebUI")
    .command("install")
    .description("Install or update the Round Table function and its models; safe to repeat")
    .option("--url <address>", "Open WebUI's address (default: WEBUI_URL)")
    .option("--email <address>", "an administrator's email (default: WEBUI_ADMIN_EMAIL)")
    .option("--sidecar-url <address>", "where Open WebUI reaches the sidecar (default: this home's, on loopback)")
    .addHelpText("after", "\nThe password is typed, or read from WEBUI_ADMIN_PASSWORD. WEBUI_API_KEY serves for both.")
    .action(async (options) => (await import("../install-webui.js")).runInstall(options));
}
