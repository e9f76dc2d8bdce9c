import { existsSync } from "node:fs";
import { copyFile, link, lstat, mkdir, symlink, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { z } from "zod";
import { jsonOf } from "../../../../base/json.js";
import { tooLarge, WIRE_LIMIT } from "../reply.js";
import type { ProgramCall } from "./program-seat.js";
import { runProgram } from "./run.js";

const FEATURES_OFF = [
  ...["shell_tool", "unified_exec", "shell_snapshot", "code_mode", "code_mode_host", "view_image", "sleep_tool"],
  ...["browser_use", "computer_use", "image_generation", "multi_agent", "multi_agent_v2", "goals", "memories"],
  ...["apps", "plugins", "hooks", "tool_suggest", "skill_mcp_dependency_install", "workspace_dependencies"],
  ...["daemon_auto_start", "daemon_updates", "unbounded_connection_retries"],
];

/** No one flag turns everything off, and a read-only sandbox can still read the whole disk. */
export const SWITCHES = [
  ...FEATURES_OFF.map((feature) => `features.${feature}=false`),
  'web_search="disabled"',
  'approval_policy="never"',
  "tools.update_plan.enabled=false",
  "tools.experimental_request_user_input.enabled=false",
  "skills.include_instructions=false",
  "skills.bundled.enabled=false",
  "project_doc_max_bytes=0",
  "include_environment_context=false",
  "include_permissions_instructions=false",
  "analytics.enabled=false",
];

/**
 * Runs `work` with a home that holds nothing but a link to the user's sign-in. In its usual home, whatever its flags,
 * Codex sends the user's AGENTS.md, and "$name" in a prompt pulls in the file of the skill with that name.
 */
export async function inEmptyHome(turn: ProgramCall, work: (turn: ProgramCall) => Promise<void>): Promise<void> {
  const { CODEX_HOME, HOME, USERPROFILE } = turn.env;
  const usersHome = HOME ?? USERPROFILE;
  const usual = CODEX_HOME ?? (usersHome && join(usersHome, ".codex"));
  const signIn = usual && !turn.key ? resolve(usual, "auth.json") : undefined;
  const home = join(turn.scratch, "home");
  const linked = join(home, "auth.json");
  await mkdir(home);
  const shared = signIn !== undefined && existsSync(signIn);
  // Windows lets few users make a symbolic link.
  const hard = process.platform === "win32";
  if (shared) await (hard ? link : symlink)(signIn, linked);
  try {
    await work({ ...turn, env: { ...turn.env, CODEX_HOME: home, HOME: home, USERPROFILE: home } });
  } finally {
    // A renewed token voids the old one. If Codex replaced the link instead of writing through it, hand the new one back.
    const left = await lstat(linked).catch(() => undefined);
    if (shared && !hard && left?.isFile()) await copyFile(linked, signIn);
  }
}

const catalogShape = z.looseObject({ models: z.array(z.looseObject({ slug: z.string() })).min(1) });

const NO_TOOLS = {
  tool_mode: null,
  multi_agent_version: null,
  apply_patch_tool_type: null,
  shell_type: "disabled",
  experimental_supported_tools: [],
  supports_search_tool: false,
};

/**
 * Some tools (running code, patching files, starting agents) come with a model's entry in Codex's catalog, and outlast
 * every switch. This gives the setting for a copy of the catalog without them.
 */
export async function catalogWithoutTools(turn: ProgramCall): Promise<string[]> {
  let printed = "";
  const feed = (text: string) => {
    printed += text;
    if (printed.length > WIRE_LIMIT) throw tooLarge();
  };
  await runProgram({ ...turn, args: ["debug", "models", "--bundled"], input: "", output: { feed, end() {} } });
  const catalog = catalogShape.safeParse(jsonOf(printed)).data;
  if (!catalog) {
    turn.reply.notes.add("this Codex gave no model catalog, so any tools that come with its model stayed on offer");
    return [];
  }
  const file = join(turn.scratch, "models.json");
  const models = catalog.models.map((model) => ({ ...model, ...NO_TOOLS }));
  await writeFile(file, JSON.stringify({ ...catalog, models }));
  return [`model_catalog_json=${JSON.stringify(file)}`];
}
