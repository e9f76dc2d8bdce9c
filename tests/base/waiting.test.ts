import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { withDeadline } from "../../base/waiting.js";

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
