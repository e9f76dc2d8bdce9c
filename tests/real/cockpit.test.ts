import { readFileSync } from "node:fs";
import type { Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { barriers, button, knights, launchBrowser, openHall, photograph, reached, tab } from "./support/cockpit.js";

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

async function hallWith(settings) {
  const hall = await openHall(browser, settings);
  onTestFinished(hall.close);
  return hall;
}

const MOUSE = {
  press: (_page: Page, target: Locator) => target.click(),
  type: (_page: Page, target: Locator, text: string) => target.fill(text),
};

async function tabTo(page: Page, target: Locator) {
  await target.and(page.locator(':not([aria-disabled="true"])')).waitFor();
  const element = await target.elementHandle();
  for (let presses = 0; presses < 150; presses++) {
    const place = await element!.evaluate((node) => document.activeElement!.compareDocumentPosition(node));
    if (place === 0) return;
    const isBefore = place & 2;
    await page.keyboard.press(isBefore ? "Shift+Tab" : "Tab");
  }
  throw new Error(`The keyboard cannot reach ${target}.`);
}

const KEYBOARD = {
  async press(page: Page, target: Locator) {
    await tabTo(page, target);
    await page.keyboard.press((await target.getAttribute("href")) ? "Enter" : "Space");
  },
  async type(page: Page, target: Locator, text: string) {
    await tabTo(page, target);
    await page.keyboard.insertText(text);
  },
};

test.each([
  ["mouse", MOUSE],
  ["keyboard", KEYBOARD],
])("by %s: set up, take a seat, amend, rule, pass again and read the minutes", async (by, hands) => {
  const review = ({ prompt }) => (prompt.includes("Statement F") ? "SUPPORT F\nBetter." : "SUPPORT A\nGood.");
  const hall = await hallWith({ script: knights({ "*": { review } }) });
  const page = await hall.visit();
  const press = (target) => hands.press(page, target);
  const type = (label, text) => hands.type(page, page.getByLabel(label, { exact: true }), text);
  const inspect = async (name) => {
    if (by !== "mouse") return;
    await photograph(page, name);
    expect(await barriers(page)).toEqual([]);
  };

  await tab(page, "Convene your first round").waitFor();
  await inspect("welcome");
  await press(tab(page, "New round"));
  await type("Agenda", "Where shall we hold the feast?");
  await inspect("setup");
  await press(button(page, "See the preflight"));
  await page.getByText("Your text will leave this machine for Gawain, Percival.").waitFor();
  await press(page.getByText("Exact prompt: opening").first());
  const shown = await page.getByLabel("The exact prompt").textContent();
  await inspect("preflight");
  await press(button(page, "Take a seat"));
  await button(page, "Leave the seat").waitFor();
  expect(hall.models.calls).toEqual([]);

  await press(button(page, "GO"));
  await reached(page, "awaiting");
  expect(hall.models.callsTo("merlin")[0].prompt).toBe(shown);
  expect(await page.content()).not.toContain("The opening of");
  await type("Your opening", "In the orchard.");
  await press(button(page, "Give my opening"));
  await press(button(page, "AMENDMENT"));
  await type("The change that you propose", "In the orchard, under a tent.");
  await inspect("my-review");
  await press(button(page, "Give my review"));
  await press(button(page, "Accept item 1"));
  await page.getByText("Every item is ruled on").waitFor();
  await press(button(page, "Another pass"));
  await press(button(page, "SUPPORT"));
  await press(page.getByLabel("Statement F", { exact: true }));
  await press(button(page, "Give my review"));

  await reached(page, "ended");
  expect(await page.locator(".answer").innerText()).toMatch(/Follow statement A[\s\S]*all 5 agree/);
  await press(page.getByText("Minutes, cost and record"));
  await page.locator(".minutes", { hasText: "In the orchard, under a tent." }).waitFor();
  await inspect("minutes");
  await press(tab(page, "Ledger"));
  await page.getByText("Who moved").waitFor();
  expect(await page.getByRole("img", { name: "supports F" }).count()).toBe(5);
  expect(await page.locator(".move").last().innerText()).toMatch(/Operator\s+AMENDMENT\s+to\s+SUPPORT F/);
  expect(hall.errors).toEqual([]);
});

test("Back keeps the new-round form's text, from another page and from its preflight", async () => {
  const page = await (await hallWith({})).visit("#/new");
  const agenda = page.getByLabel("Agenda", { exact: true });
  await agenda.fill("Where shall we feast?");
  await page.getByRole("link", { name: "Round Table" }).click();
  await agenda.waitFor({ state: "detached" });
  await page.goBack();
  await button(page, "See the preflight").click();
  await reached(page, "preflight");
  await page.goBack();
  expect(await agenda.inputValue()).toBe("Where shall we feast?");
  await page.goForward();
  await reached(page, "preflight");
  await tab(page, "New round").click();
  expect(await agenda.inputValue()).toBe("");
});

test("a reload and a restart in mid-round come back to the same view, with nothing missing or doubled", async () => {
  const words = Array.from({ length: 30 }, (_, index) => `word${index} `);
  const gawain = { opening: { chunks: [...words, "and the end"], chunkDelayMs: 20, hang: true, reasoning: "Hmm." } };
  const hall = await hallWith({ script: knights({ gawain }) });
  const { id } = await hall.clerk().convene({ agenda: "Who goes?", go: true });
  const page = await hall.visit(`#/rounds/${id}/seats/gawain`);
  const streamed = async () => (await page.locator(".stream").innerText()).replace(/ and.*/s, " ");
  await page.getByText("word3").waitFor();
  await page.reload();
  await expect.poll(streamed, { timeout: 30_000 }).toBe(words.join(""));
  await tab(page, "Proceedings").click();
  await expect.poll(() => page.getByText("The opening of").count(), { timeout: 30_000 }).toBe(3);
  await photograph(page, "streaming");

  await hall.restart(async () => {
    await page.getByText("Round Table is not answering").waitFor();
    await Promise.all([
      page.waitForEvent("requestfailed", (sent) => sent.method() === "POST"),
      button(page, "PAUSE").click(),
    ]);
  });
  await reached(page, "interrupted");
  expect(await page.getByText("The opening of").count()).toBe(3);
  await expect.poll(() => page.getByRole("alert").count(), { timeout: 30_000 }).toBe(0);
  hall.models.script = knights();
  await button(page, "GO").click();
  await reached(page, "ended");
  const turns = await page.locator("[data-turn]").evaluateAll((all) => all.map((each) => each.dataset.turn));
  expect(turns.sort()).toEqual((await hall.clerk().view(id)).turns.map(({ turn }) => turn).sort());
  expect(turns).toHaveLength(9);
  expect(hall.models.calls).toHaveLength(10);
});

test("a round begun at the chat's door is ruled on here, and the chat picks up the result", async () => {
  const hall = await hallWith({ script: knights({ gawain: { review: "AMENDMENT\nLeave at dawn." } }) });
  async function say(number, text) {
    const ids = { chat: "c", message: `m${number}`, reply: `r${number}`, parent: number > 1 ? `r${number - 1}` : null };
    const user = { id: "u", email: "arthur@example.com", role: "admin" };
    const turn = {
      version: 1,
      model: "main",
      user,
      ...ids,
      text,
      files: [],
      continued: false,
      skip_confirmation: false,
    };
    const headers = { Authorization: `Bearer ${hall.token}` };
    return (await fetch(`${hall.url}/api/chat/turns`, { method: "POST", headers, body: JSON.stringify(turn) })).text();
  }
  await say(1, "motion: We ride tomorrow.");
  const [, id] = /#\/rounds\/(\w+)/.exec(await say(2, "go"))!;
  const page = await hall.visit(`#/rounds/${id}`);
  await button(page, "Reword").click();
  await page.getByLabel("The whole motion").fill("We ride at dawn.");
  await page.getByLabel("For the chair only").check();
  await page.goto(`${hall.url}/#/`);
  await page.getByText("We ride tomorrow.").click();
  await page.getByLabel("For the chair only").waitFor();
  const draft = [
    await page.getByLabel("The whole motion").inputValue(),
    await page.getByLabel("For the chair only").isChecked(),
  ];
  expect(draft).toEqual(["We ride at dawn.", true]);
  await page.getByLabel("For the chair only").uncheck();
  await button(page, "Accept this wording").click();
  await page.locator("ins").first().waitFor();
  expect((await page.locator("del").allInnerTexts()).join()).toBe("tomorrow");
  expect(await page.locator(".what-next .primary").innerText()).toBe("Another pass");
  await photograph(page, "motion");
  await button(page, "Go to the minutes").click();
  await reached(page, "ended");
  expect(await say(3, "status")).toContain("We ride at dawn.");
});

test("a chair-only file reaches only the chair, whose words go out only as released and edited", async () => {
  const merlin = { opening: "Sail. The purse holds nine crowns." };
  const hall = await hallWith({ script: knights({ merlin, gawain: { review: "POINT OF ORDER\nToo soon." } }) });
  const page = await hall.visit("#/new");
  await page.getByLabel("Agenda").fill("Shall we sail?");
  await page.getByLabel("Attach files").setInputFiles([
    { name: "torn.pdf", mimeType: "application/pdf", buffer: Buffer.from("%PDF-1.7 torn") },
    { name: "purse.txt", mimeType: "text/plain", buffer: Buffer.from("\uFEFFThe café hides the purse.", "utf16le") },
  ]);
  await page.getByText("Cannot read torn.pdf").waitFor();
  await page.getByLabel("Chair only").check();
  await button(page, "See the preflight").click();
  await page.getByText("chair only").waitFor();
  await button(page, "Send it").click();
  await reached(page, "paused");

  await page.locator(".seats").getByText("Gawain").click();
  await page.getByText("What this seat saw").first().click();
  expect(await page.locator("mark").innerText()).toContain("WITHHELD");
  await photograph(page, "seat");
  expect(await barriers(page)).toEqual([]);
  await page.locator(".sitter").first().click();
  await page.locator('[data-turn="opening/0/merlin"]').getByRole("button", { name: "Release…" }).click();
  await page.getByLabel("What the other seats may read").fill("Sail, says the chair.");
  await button(page, "Release this text").click();
  await button(page, "Answer item 1").click();
  await page.getByLabel("Your answer").fill("It is time.");
  await button(page, "Give the answer").click();
  await page.getByText("Every item is ruled on").waitFor();
  await button(page, "Another pass").click();
  await page.getByText("1 item for your ruling").waitFor();

  const toOthers = hall.models.calls.flatMap(({ model, prompt }) => (model === "merlin" ? [] : prompt)).join();
  expect(hall.models.callsTo("merlin")[0].prompt).toContain("The café hides the purse.");
  expect(toOthers).toMatch(/Sail, says the chair\.[\s\S]*It is time\./);
  expect(toOthers).not.toContain("purse");

  await tab(page, "Record").click();
  await page.getByText("verifies").waitFor();
  await photograph(page, "record");
  const exported = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), tab(page, "One HTML file").click()]);
    return readFileSync(await download.path(), "utf8");
  };
  await page.getByText("becomes [local address]").first().waitFor();
  expect(await exported()).not.toMatch(/nine crowns|127\.0\.0\.1/);
  await page.getByLabel("Fit to publish").uncheck();
  await page.goBack();
  await tab(page, "Record").click();
  const whole = await exported();
  expect(whole).toContain("nine crowns");
  const reader = await page.context().newPage();
  await reader.setContent(whole);
  await photograph(reader, "export", true);
});

test("a model's arithmetic stays as written, and its maths is set", async () => {
  const opening = String.raw`It is 3*40*12 = 1440, or x**2 + y**2 in __init__.py, for $5 and $10. With \(r = 0.005\):

\[
\begin{aligned} M &= P\frac{r(1+r)^n}{(1+r)^n-1} \\ &\approx \sqrt{\sum_{i=1}^{n} x_i^2} \end{aligned}
\]`;
  const hall = await hallWith({ script: knights({ "*": { opening } }) });
  const { id } = await hall.atRest((await hall.clerk().convene({ agenda: "How much?", go: true })).id);
  const page = await hall.visit(`#/rounds/${id}`);
  await page.locator(".seats").getByText("Gawain").click();
  const prose = page.locator('[data-turn="opening/0/gawain"] .prose');
  expect(await prose.innerText()).toContain("3*40*12 = 1440, or x**2 + y**2 in __init__.py, for $5 and $10.");
  const [above, below] = await Promise.all([0, 1].map((at) => prose.locator("mfrac > *").nth(at).boundingBox()));
  expect(above!.y + above!.height).toBeLessThanOrEqual(below!.y);
  await photograph(page, "maths");
  expect(hall.errors).toEqual([]);
});
