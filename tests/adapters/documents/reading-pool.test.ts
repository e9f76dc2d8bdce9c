import { expect, test } from "vitest";
import { ReadingPool } from "../../../sidecar/adapters/documents/reading-pool.js";

const page = Buffer.from("<p>Hens</p>".repeat(200_000));

test.each([
  [{ seconds: 0.01, megabytes: 1500 }, "takes over 0.01 seconds"],
  [{ seconds: 60, megabytes: 40 }, "takes over 40 MB of memory"],
])("a reader that passes %j is stopped, and gives up its place", async (limits, cause) => {
  const pool = new ReadingPool(limits);
  const refusals = await Promise.all([1, 2, 3].map(() => pool.run("extract", "html", page).catch((error) => error)));
  for (const refusal of refusals)
    expect(refusal).toMatchObject({ code: "too_large", message: expect.stringContaining(cause) });
});

test("a reader that cannot start blames the installation, not the file", async () => {
  const pool = new ReadingPool({ seconds: 60, megabytes: 1500 }, "not-built.js");
  await expect(pool.run("extract", "html", page)).rejects.toMatchObject({
    code: "unavailable",
    message: expect.stringMatching(/cannot start \(not-built.js is missing.*npm ci/),
  });
});
