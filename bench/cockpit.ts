// The cockpit in a real browser, with 1,000 past rounds and nine stand-in seats streaming at once.
import type { Page } from "playwright-core";
import { button, knights, launchBrowser, openHall, reached, tab } from "../tests/real/support/cockpit.js";

const PAST_ROUNDS = 1000;
const AT_ONCE = 20;
const WATCH_MS = 8000;
/** Fifty words a second from each seat, for longer than the measurement takes. */
const STREAM = {
  chunks: Array.from({ length: 20_000 }, (_, index) => (index % 60 === 59 ? "**end**.\n\n" : `word${index} `)),
  chunkDelayMs: 20,
};

const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? 0;

async function timed(work: () => Promise<unknown>): Promise<string> {
  const began = performance.now();
  await work();
  return `${Math.round(performance.now() - began)} ms`;
}

/** From a click on a tab to the frame that shows its panel, measured in the page. */
const CLICKS = `(async () => {
  const times = [];
  for (let click = 0; click < 20; click++) {
    const link = document.querySelectorAll(".tabs a")[click % 2 ? 1 : 2];
    const began = performance.now();
    link.click();
    do await new Promise(requestAnimationFrame); while (link.getAttribute("aria-current") !== "true");
    times.push(performance.now() - began);
  }
  return times;
})()`;

/** The main thread's own CPU time, which other programs on the machine do not add to. */
async function busyShare(page: Page): Promise<string> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")!.value;
  const before = await spent();
  await page.waitForTimeout(WATCH_MS);
  const share = ((await spent()) - before) / (WATCH_MS / 1000);
  await session.detach();
  return `${(100 * share).toFixed(1)}%`;
}

async function measure(page: Page, title: string): Promise<number> {
  const busy = await busyShare(page);
  const clicks = await page.evaluate<number[]>(CLICKS);
  const [median, slow] = [percentile(clicks, 0.5), percentile(clicks, 0.95)];
  console.log(
    `${title}: main thread ${busy} busy; click to frame ${median.toFixed(0)} ms median, ${slow.toFixed(0)} ms p95`,
  );
  return median;
}

export async function run(): Promise<void> {
  const browser = await launchBrowser();
  const hall = await openHall(browser, { size: 9, script: knights() });
  try {
    const past = async (number: number) =>
      hall.atRest((await hall.clerk().convene({ agenda: `Question ${number}.`, procedure: "mentor", go: true })).id);
    for (let done = 0; done < PAST_ROUNDS; done += AT_ONCE)
      await Promise.all(Array.from({ length: AT_ONCE }, (_, index) => past(done + index)));
    const finished = await hall.atRest((await hall.clerk().convene({ agenda: "At rest", go: true })).id);
    await hall.restart();

    const page = await hall.visit(`#/rounds/${finished.id}/proceedings`, { reducedMotion: "no-preference" });
    await reached(page, "ended");
    const atRest = await measure(page, "Nine seats at rest");

    hall.models.script = STREAM;
    const { id } = await hall.clerk().convene({ agenda: "Streaming", go: true });
    await page.goto(`${hall.url}/#/rounds/${id}`);
    await page.locator(".tail").nth(8).waitFor();
    const streaming = await measure(page, "Nine seats streaming");
    console.log(`Click to frame, streaming against at rest: ${(streaming / atRest).toFixed(2)} times`);
    await page.locator(".seats").getByText("Gawain").click();
    console.log(`One seat's whole stream on show: main thread ${await busyShare(page)} busy`);

    const open = () =>
      tab(page, "Rounds")
        .click()
        .then(() => page.getByText("1,002 rounds").waitFor());
    const search = () =>
      page
        .getByLabel("Search the rounds")
        .fill("question 777.")
        .then(() => page.getByText("1 round", { exact: true }).waitFor());
    console.log(`Meanwhile the list of 1,002 opens in ${await timed(open)}, and is searched in ${await timed(search)}`);
    await page.goBack();
    await reached(page, "running");
    console.log(
      `STOP shows as halted in ${await timed(() =>
        button(page, "STOP")
          .click()
          .then(() => reached(page, "halted")),
      )}`,
    );
  } finally {
    await hall.close();
    await browser.close();
  }
}
