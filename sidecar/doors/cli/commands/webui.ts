import type { Command } from "commander";

export function register(program: Command): void {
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
