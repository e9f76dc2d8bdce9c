import { typed } from "../../../../base/invocation.js";
import { probe } from "../../../adapters/programs/network.js";
import { readAccount } from "../../../adapters/programs/private-webui.js";
import type { Config } from "../../../config/schema.js";
import type { WebuiAccess } from "../../open-webui/admin.js";
import { inspectWebui } from "../../open-webui/install.js";
import { usersWebui } from "../../open-webui/users-webui.js";
import { type Finding, ok, problem, warning } from "./finding.js";

const PART = "Open WebUI";

export async function checkWebui(home: string, config: Config): Promise<Finding[]> {
  const access = usersWebui(home) ?? (await runningPrivateWebui(home));
  if (!access)
    return [ok(PART, `not checked. Start one with "${typed("up")}", or join your own with "${typed("join")}".`)];
  const { installed, outdated, taskModel } = await inspectWebui(access);
  const findings = [
    installed
      ? ok(PART, `has the pipe, at ${access.url}`)
      : problem(PART, `the pipe is missing or switched off at ${access.url}. Run: ${typed("webui install")}`),
  ];
  if (outdated) findings.push(warning(PART, outdated));
  if (taskModel) {
    const exposes = config.private_in_chat && Object.values(config.tables).some((table) => table.memory);
    const effect = exposes ? "reads the table's replies, private text included" : "reads the table's replies";
    const mend = 'Under Admin Panel, Settings, Interface, set the external task model to "Current Model"';
    const other = exposes ? ", or set private_in_chat to false in roundtable.yaml" : "";
    findings.push(
      warning(PART, `its task model, ${taskModel}, ${effect}, and may be outside this machine. ${mend}${other}.`),
    );
  }
  return findings;
}

async function runningPrivateWebui(home: string): Promise<WebuiAccess | undefined> {
  const account = readAccount(home);
  if (!account) return undefined;
  const url = `http://127.0.0.1:${account.port}`;
  return (await probe(`${url}/ready`))
    ? { url, login: { email: account.email, password: account.password } }
    : undefined;
}
