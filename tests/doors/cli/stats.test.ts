import { expect, it, onTestFinished, vi } from "vitest";
import { openServices } from "../../../sidecar/app/services.js";
import { OPERATOR } from "../../../sidecar/clerk/callers.js";
import { loadConfig } from "../../../sidecar/config/load.js";
import { showStats } from "../../../sidecar/doors/cli/stats.js";
import { createApp } from "../../../sidecar/doors/http/app.js";
import { speaking, tableHome } from "../../stand-ins/table.js";

const lines = {
  ann: {
    opening: "The total is $201,758.",
    review: "SUPPORT B",
    synthesis: "The total is $181,758.\n\nCLAIMS TO CHECK\n1. The total is $181,758.",
  },
  bo: { opening: "It costs $181,758 over 36 months.", review: 'SUPPORT B\nCORRECTION A: "$201,758" It is $181,758.' },
  cy: { opening: { status: 401 }, review: { status: 401 } },
};

it("gives each seat's record from the rounds that were held, at the terminal and over HTTP", async () => {
  const table = { chair: undefined, depth: "full", writer: "ann" };
  const { home, server, close } = await tableHome(speaking(lines), {
    table,
    seats: { bo: { price: { input: 1, output: 1 } } },
  });
  const services = openServices({ home, config: loadConfig(home) });
  const out = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(async () => {
    out.mockRestore();
    await services.close();
    await close();
  });
  const shown = async (flags: object) => {
    await showStats(home, flags);
    return String(out.mock.lastCall?.[0]);
  };
  const hold = async () => {
    const { id } = await services.clerk.convene({ agenda: "What is the total?", go: true, no_pause: true }, OPERATOR);
    await services.clerk.atRest(id, OPERATOR);
  };
  await services.clerk.convene({ agenda: "Never sent" }, OPERATOR);
  expect(await shown({})).toContain("No seat has a record yet");

  await hold();
  server.script = speaking({ ...lines, ann: { ...lines.ann, synthesis: "The total is $201,758." } });
  await hold();
  const stats = JSON.parse(await shown({ json: true }));
  expect(stats).toMatchObject({
    rounds: 2,
    seats: [
      { seat: "ann", reviewed: 2, backed: 0, corrected: 2, wrote: 2, missing: 0 },
      { seat: "bo", backed: 2, corrected: 0, corrections: 2, upheld: 1, calls: 6 },
      { seat: "cy", reviewed: 0, missing: 2, calls: 0 },
    ],
  });
  expect(stats.seats[1].cost).toBeCloseTo(stats.seats[1].tokens / 1e6, 9);
  expect(await shown({ limit: 1 })).toMatch(
    /From 1 round\. Left out: 2 older rounds.*\| bo \| 1 of 1 \| 0 of 1 \| 0 of 1/s,
  );

  const headers = { authorization: "Bearer secret", host: "localhost" };
  const response = await createApp(services, { token: "secret" }).request("/api/stats", { headers });
  expect(await response.json()).toEqual(stats);
});
