// Makes a checkout runnable. It imports no package, because a fresh clone has none yet.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { modified, ROOT, STAMP, sources } from "./sources.js";

if (modified(join(ROOT, "node_modules/.package-lock.json")) + 5000 < modified(join(ROOT, "package-lock.json"))) {
  process.stderr.write("Installing Round Table's packages…\n");
  // Standard output belongs to the command that follows, which may be printing JSON.
  const { status } = spawnSync("npm install --include=dev --no-audit --no-fund", {
    cwd: ROOT,
    shell: true,
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) {
    process.stderr.write("The packages did not install. Check the network, then run `npm install` to see why.\n");
    process.exit(1);
  }
}

const built = modified(STAMP);
if (sources().some((file) => modified(file) > built)) await import("./build.js");
