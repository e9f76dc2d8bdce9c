import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { withDeadline, within } from "../../base/waiting.js";

test("a deadline fires after a garbage collection", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const deadline = withDeadline(0.2, new AbortController().signal);
  const fired = once(deadline, "abort");
  await setImmediate();
  collect();
  await fired;
  expect(deadline.aborted).toBe(true);
});

test("waiting ends on time for slow work, and passes on the failure of quick work", async () => {
  await expect(within(1, new Promise(() => {}))).resolves.toBeUndefined();
  await expect(within(60_000, Promise.reject(new Error("Failed")))).rejects.toThrow("Failed");
});
