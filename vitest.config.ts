import { defineConfig } from "vitest/config";

const REAL = "tests/real/**/*.test.ts";
const WITH_OLLAMA = "tests/real/{cockpit-settings,install,memory,ollama-seat,open-webui,review,setup}.test.ts";
const PATIENT = { testTimeout: 600_000, hookTimeout: 900_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "quick",
          include: ["tests/**/*.test.ts"],
          exclude: [REAL],
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      { test: { name: "real", include: [REAL], exclude: [WITH_OLLAMA], ...PATIENT } },
      {
        // Models want the cores, and an Ollama that starts clears another's unfinished import, so these take turns.
        test: { name: "models", include: [WITH_OLLAMA], fileParallelism: false, ...PATIENT },
      },
    ],
    maxWorkers: 2,
  },
});
