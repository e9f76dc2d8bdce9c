import { expect, onTestFinished, test, vi } from "vitest";
import { namedChroma } from "../../tokenspace/chroma-index.js";
import { serveOnLoopback } from "../stand-ins/loopback.js";

test("a Chroma that takes connections and never answers is given up after one missed heartbeat", async () => {
  const asked: string[] = [];
  const frozen = await serveOnLoopback((request) => {
    if (asked.push(String(request.url)) === 2) vi.advanceTimersByTime(7000);
  });
  onTestFinished(frozen.close);
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const index = namedChroma(frozen.url, () => {});
  await expect(index.count("notes")).rejects.toThrow("has not answered for 7 seconds. Your notes are safe.");
  expect(asked).toEqual([expect.stringContaining("/collections"), "/api/v2/heartbeat"]);
});
