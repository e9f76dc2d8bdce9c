import { defineConfig } from "vitest/config";

const REAL = "tests/real/**/*.test.ts";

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
      {
        // Real programs and models share the machine's cores, so these files take turns.
        test: { name: "real", include: [REAL], fileParallelism: false, testTimeout: 600_000, hookTimeout: 900_000 },
      },
    ],
    maxWorkers: 2,
  },
});
