import { join } from "node:path";
import { sayToStderr } from "../../../base/progress.js";
import { installOnce, runInstaller } from "../../../sidecar/adapters/programs/programs.js";

const CLAUDE = "2.1.358";
const CODEX = "0.177.3";

/** Paths of the tests' own copies of `claude` and `codex`. Programs already on the machine are never used. */
export async function installCodingPrograms() {
  const folder = await installOnce(`claude-${CLAUDE}-codex-${CODEX}`, sayToStderr, (prefix) => {
    const packages = [`@anthropic-ai/claude-code@${CLAUDE}`, `@openai/codex@${CODEX}`];
    return runInstaller("claude and codex", "npm", ["install", "--prefix", prefix, "--no-audit", ...packages]);
  });
  const programs = join(folder, "node_modules", ".bin");
  return { claude: join(programs, "claude"), codex: join(programs, "codex") };
}
