import { Command } from "commander";
import { asTyped } from "../../../base/invocation.js";
import { shippedVersion } from "../../../base/paths.js";
import { isRefusal } from "../../../base/refusal.js";
import * as browser from "./commands/browser.js";
import * as cockpit from "./commands/cockpit.js";
import * as evaluate from "./commands/eval.js";
import * as mcp from "./commands/mcp.js";
import * as memory from "./commands/memory.js";
import * as qualify from "./commands/qualify.js";
import * as records from "./commands/records.js";
import * as rounds from "./commands/rounds.js";
import * as serve from "./commands/serve.js";
import * as setup from "./commands/setup.js";
import * as vault from "./commands/vault.js";
import * as webui from "./commands/webui.js";

const QUOTES = 'Put quotes around text that has spaces, as in "Should I use ZFS?".\n';

// Each module only declares its commands and imports their code when one runs, which keeps --help quick.
const program = new Command("roundtable")
  .description("Put one question to several models.")
  .version(shippedVersion())
  .showHelpAfterError("Add --help to see what it takes.")
  .configureOutput({ outputError: (text, write) => write(text.includes("too many arguments") ? text + QUOTES : text) });
for (const commands of [setup, rounds, records, serve, memory, vault, browser, cockpit, webui, mcp, qualify, evaluate])
  commands.register(program);

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (!isRefusal(error)) throw error;
  process.stderr.write(`${asTyped(error.message)}\n`);
  process.exitCode = 1;
}
