import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { barriers, KNIGHTS, knights, launchBrowser, openHall, photograph } from "./support/cockpit.js";
import { council, QUESTION } from "./support/council.js";
import { MORTGAGE, RESULTS } from "./support/results.js";

const SCREENS = { desktop: { width: 1440, height: 900 }, phone: { width: 390, height: 844 } };

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

/** Runs in the page. */
function layoutFaults() {
  const boxes = [...document.querySelectorAll(".seats li")].map(
    (label) => [label.textContent, label.getBoundingClientRect()] as const,
  );
  const touch = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const overlaps = boxes.flatMap(([name, box], index) =>
    boxes.slice(index + 1).flatMap(([other, otherBox]) => (touch(box, otherBox) ? `${name} overlaps ${other}` : [])),
  );
  return document.documentElement.scrollWidth > innerWidth ? [...overlaps, "the page scrolls sideways"] : overlaps;
}

test.each([2, 4, 9, 16])(
  "%i seats fit, and axe finds nothing serious, light and dark, wide and narrow",
  async (size) => {
    const script = council(KNIGHTS.map((name) => name.toLowerCase()));
    const hall = await openHall(browser, { size, script, table: { budget: { tokens: 2000 } } });
    onTestFinished(hall.close);
    const { id } = await hall.atRest((await hall.clerk().convene({ agenda: QUESTION, go: true })).id);
    const page = await hall.visit(`#/rounds/${id}`);
    await page.locator(".board").waitFor();
    expect(await page.locator(".seats li").count()).toBe(size + 1);
    for (const [screen, viewport] of Object.entries(SCREENS)) {
      await page.setViewportSize(viewport);
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        await photograph(page, `${size}-${screen}-${colorScheme}`, screen === "phone");
        expect.soft(await barriers(page)).toEqual([]);
      }
      expect.soft(await page.evaluate(layoutFaults)).toEqual([]);
    }
    expect(hall.errors).toEqual([]);
  },
);

test("the phases keep clear of the status at every width", async () => {
  const hall = await openHall(browser, { size: 2, table: { depth: "full" } });
  onTestFinished(hall.close);
  const page = await hall.visit(`#/rounds/${(await hall.clerk().convene({ agenda: QUESTION })).id}`);
  for (const width of [1000, 1152, 1280, 1366, 1440]) {
    await page.setViewportSize({ width, height: 800 });
    const status = await page.locator(".gates .status").boundingBox();
    const ends = await page
      .locator(".phases li")
      .evaluateAll((all) => all.map((li) => li.getBoundingClientRect().right));
    await photograph(page, `phases-${width}`);
    expect(Math.max(...ends), `at ${width}`).toBeLessThanOrEqual(status!.x);
  }
});

test("the mark announces a turn, unless motion is to be reduced", async () => {
  const hall = await openHall(browser, { size: 2, script: { hang: true } });
  onTestFinished(hall.close);
  const { id } = await hall.clerk().convene({ agenda: QUESTION, go: true });
  const page = await hall.visit(`#/rounds/${id}`, { reducedMotion: "no-preference" });
  const animation = () => page.locator(".board .sword").evaluate((sword) => getComputedStyle(sword).animationName);
  await expect.poll(animation, { timeout: 30_000 }).toBe("lift");
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await animation()).toBe("none");
  expect(await page.evaluate("document.getAnimations().length")).toBe(0);
});

test.each(Object.keys(RESULTS))(
  "an answer that is %s leads the page, with its points and openings below",
  async (name) => {
    const { lines, reads } = RESULTS[name]!;
    const seats = { gawain: { name: "GPT" }, morgana: { name: "Claude" }, percival: { name: "DeepSeek" } };
    const script = knights({ merlin: lines.chair, gawain: lines.gpt, morgana: lines.claude, percival: lines.deepseek });
    const hall = await openHall(browser, { script, seats, table: { depth: "full" } });
    onTestFinished(hall.close);
    const files = [{ name: "budget.txt", text: "Tax and insurance are $500 a month.", chair_only: true }];
    const { id } = await hall.atRest((await hall.clerk().convene({ agenda: MORTGAGE, files, go: true })).id);
    const page = await hall.visit(`#/rounds/${id}`);
    expect(await page.locator(".answer").innerText()).toMatch(reads);
    expect(await page.locator(".points tbody tr").count()).toBe(3);
    expect(await page.locator(".openings").innerText()).toContain("$201,758 (⚠️ GPT");
    for (const [screen, viewport] of Object.entries(SCREENS)) {
      await page.setViewportSize(viewport);
      await photograph(page, `${name}-${screen}`, true);
      expect.soft(await page.evaluate(layoutFaults)).toEqual([]);
    }
    expect(await barriers(page)).toEqual([]);
    expect(hall.errors).toEqual([]);
  },
);
