import { execFileSync } from "node:child_process";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { eventually, startDesktop } from "./browser-support.js";
import { button, KNIGHTS, launchBrowser, openHall, reached } from "./support/cockpit.js";

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

test("more monitor windows than a browser has connections all follow the round, and STOP still gets through", async () => {
  const hall = await openHall(browser, {
    size: 7,
    script: ({ model }) => ({ text: `Here is ${model}. `.repeat(20), hang: true }),
  });
  onTestFinished(hall.close);
  const { id } = await hall.clerk().convene({ agenda: "Who is here?" });
  const first = await hall.visit(`#/rounds/${id}/seats/merlin`);
  const [opened] = await Promise.all([first.waitForEvent("popup"), button(first, "Monitor window").click()]);
  const monitors = [opened];
  const keys = KNIGHTS.slice(0, 7).map((name) => name.toLowerCase());
  for (const key of keys.slice(1)) {
    const monitor = await first.context().newPage();
    await monitor.setViewportSize({ width: 400, height: 400 });
    await monitor.goto(`${hall.url}/#/rounds/${id}/monitor/${key}`);
    monitors.push(monitor);
  }
  await button(first, "GO").click();
  for (const [index, monitor] of monitors.entries()) await monitor.getByText(`Here is ${keys[index]}`).waitFor();

  // The page that was reading for them all goes away.
  await first.goto(`${hall.url}/#/`);
  await first.goto(`${hall.url}/#/rounds/${id}`);
  await button(first, "STOP").click();
  await reached(first, "halted");
  for (const monitor of monitors) await monitor.getByText("Interrupted before it had finished").waitFor();
});

test("a seat with monitor: true gets a signed-in window of its own, which closes with the sidecar", async () => {
  const desktop = await startDesktop();
  onTestFinished(desktop.stop);
  for (const name of ["DISPLAY", "PATH"] as const) vi.stubEnv(name, desktop.env[name]);
  onTestFinished(() => void vi.unstubAllEnvs());
  const windows = () =>
    execFileSync("xwininfo", ["-root", "-tree"], { env: { ...desktop.env, LC_ALL: "C.UTF-8" }, encoding: "utf8" });
  const hall = await openHall(browser, { size: 2, seats: { gawain: { monitor: true } } });
  onTestFinished(hall.close);
  await hall.clerk().convene({ agenda: "Who watches?", go: true });
  await eventually(() => expect(windows()).toContain("Gawain"));
  desktop.screenshot("cockpit-monitor.png");
  expect(windows()).not.toContain("Merlin");
  await hall.restart();
  await eventually(() => expect(windows()).not.toContain("Gawain"));
});

test("with no display, a monitored seat's round goes on, and the log says why once", async () => {
  for (const name of ["DISPLAY", "WAYLAND_DISPLAY"]) vi.stubEnv(name, "");
  onTestFinished(() => void vi.unstubAllEnvs());
  const hall = await openHall(browser, { size: 2, seats: { gawain: { monitor: true } } });
  onTestFinished(hall.close);
  const warn = vi.spyOn(hall.services(), "warn").mockReturnValue();
  const { id } = await hall.clerk().convene({ agenda: "Who watches?", go: true });
  expect((await hall.atRest(id)).outcome).toBe("CONSENSUS");
  await hall.restart();
  expect(warn.mock.calls).toEqual([[expect.stringContaining("The monitor window of gawain did not open")]]);
});
