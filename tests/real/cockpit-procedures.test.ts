import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { initVault } from "../../audit/vault.js";
import { startEmbedder } from "../stand-ins/embedder.js";
import { articleOf, serveSite } from "../stand-ins/web.js";
import { barriers, button, knights, launchBrowser, openHall, photograph, reached, tab } from "./support/cockpit.js";

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

async function begin(settings, procedure, agenda) {
  const hall = await openHall(browser, { size: 2, ...settings });
  onTestFinished(hall.close);
  const page = await hall.visit("#/new", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("radio", { name: new RegExp(`^${procedure}`) }).check();
  await page.getByLabel("Agenda").fill(agenda);
  return { hall, page };
}

async function go(page) {
  await button(page, "See the preflight").click();
  await button(page, "Send it").click();
}

test("a parley in step mode sends only what was shown, takes an interjection, and obeys STOP and CLOSE", async () => {
  const { hall, page } = await begin({ script: "Well met." }, "Parley", "What is courage?");
  await page.getByLabel("Step mode").check();
  await go(page);
  await reached(page, "gated");
  await page.getByLabel("Your words").fill("Speak of fear.");
  await button(page, "Interject").click();
  await page.getByText("You interjected").waitFor();
  await page.getByText("Exact prompt: speech").click();
  const shown = await page.getByLabel("The exact prompt").textContent();
  expect(shown).toContain("Speak of fear.");
  expect(hall.models.calls).toHaveLength(1);
  await photograph(page, "parley");

  hall.models.script = { hang: true };
  await button(page, "GO").click();
  await hall.models.waitForCalls(2);
  expect(hall.models.calls[1].prompt).toBe(shown);
  await button(page, "PAUSE").click();
  await page.getByText("Pausing").waitFor();
  await button(page, "STOP").click();
  await reached(page, "halted");
  await button(page, "CLOSE").click();
  await button(page, "Close the round").click();
  await reached(page, "closed");
  expect(hall.models.calls).toHaveLength(2);
  await tab(page, "Proceedings").click();
  await page.getByText("You interjected").waitFor();
  expect(await page.locator(".side").innerText()).toMatch(/Well met\.[\s\S]*Speak of fear\.[\s\S]*Gawain/);
  await tab(page, "Rounds").click();
  await page.getByRole("link", { name: /What is courage\?.*Closed/is }).waitFor();
});

test("a ballot halts at its budget, goes on with more, and shows who moved", async () => {
  const script = knights({ merlin: { opening: "CHOICE: 1" }, gawain: { opening: "CHOICE: 2" } });
  const { page } = await begin({ script }, "Round", "Which road?");
  await page.getByLabel("Ballot").check();
  await page.getByLabel("The options").fill("North\n\nSouth\n");
  await page.getByText("Budget, the same").click();
  await page.getByLabel("Turns a seat").fill("1");
  await go(page);
  await page.getByText("The budget is used up").waitFor();
  await photograph(page, "budget");
  await page.getByLabel("Turns a seat").fill("2");
  await button(page, "Add to the budget").click();
  await reached(page, "ended");
  await tab(page, "Ledger").click();
  expect(await page.getByLabel("The ballot").innerText()).toMatch(
    /North LEADS\s+1\s+2[\s\S]*Gawain\s+South\s+North MOVED/,
  );
  expect(await page.locator(".seats").getByText("For North").count()).toBe(2);
  await photograph(page, "ballot");
});

test("a relayed turn goes out by the clipboard, and its answer comes back by hand", async () => {
  const { page } = await begin({ seats: { gawain: { kind: "relay" } } }, "Mentor", "How do I mend a sail?");
  await go(page);
  await button(page, "Copy the prompt").click();
  await page.getByText("Copied.").waitFor();
  expect(await page.evaluate("navigator.clipboard.readText()")).toContain("The question:\nHow do I mend a sail?");
  await photograph(page, "relay");
  await page.getByLabel("The answer of Gawain").fill("With waxed thread.");
  await button(page, "Hand in the answer").click();
  await reached(page, "ended");
  expect(await page.locator(".answer").innerText()).toMatch(/With waxed thread\.[\s\S]*grants no permission/);
});

test("the preflight shows who sleeps, and can wait for them", async () => {
  const opening = { status: 429, retryAfter: 7200, error: "You exceeded your current quota." };
  const { hall, page } = await begin({ script: knights({ gawain: { opening } }) }, "Round", "Who is awake?");
  await hall.atRest((await hall.clerk().convene({ agenda: "Earlier", go: true })).id);
  const calls = hall.models.calls.length;
  await button(page, "See the preflight").click();
  await page.getByText("sleeping until").waitFor();
  await button(page, "Wait until they wake").click();
  await reached(page, "waiting");
  expect(hall.models.calls).toHaveLength(calls);
  await button(page, "Go on without the sleepers").click();
  await reached(page, "ended");
  expect(await page.locator(".hub-words").innerText()).toMatch(/1 of 2 seats/);
});

test("a preparation leads to a meeting, whose decree is handed off and carried into the thread", async () => {
  const table = { bridge: "gawain" };
  const { hall, page } = await begin({ table }, "Preparation", "something about the roof");
  hall.models.next("The roof is slate.", "Shall we mend the slate roof?");
  await go(page);
  await button(page, "Convene the meeting").click();
  await page.getByRole("heading", { name: "Shall we mend the slate roof?" }).waitFor();
  await button(page, "Send it").click();
  await reached(page, "ended");
  hall.models.next("I will call the slater.");
  await button(page, "Hand off to bridge").click();
  await page.getByText("delivered to bridge. I will call the slater.").waitFor();

  await tab(page, "Ask a follow-up").click();
  await page.getByLabel("Agenda").fill("And the gutters?");
  await button(page, "See the preflight").click();
  await page.getByText("Earlier in this thread").waitFor();
  await tab(page, "Change the set-up").click();
  expect(await page.getByLabel("Agenda").inputValue()).toBe("And the gutters?");
  await tab(page, "Rounds").click();
  await page.getByText("And the gutters?").waitFor();
  await photograph(page, "rounds");
  expect(await barriers(page)).toEqual([]);
  await page.getByLabel("Search the rounds").fill("gutters");
  await expect.poll(() => page.locator(".rounds li").count(), { timeout: 30_000 }).toBe(1);
  await page.locator(".rounds a").click();
  await page.getByText("Earlier in this thread").waitFor();
  await page.goBack();
  await expect.poll(() => page.getByLabel("Search the rounds").inputValue()).toBe("gutters");
  await page.getByLabel("Search the rounds").fill("");
  await page.getByRole("button", { name: /^Clear \d+ unsent/ }).click();
  await photograph(page, "clearing");
  await button(page, "Clear for good").click();
  await page.getByText("And the gutters?").waitFor({ state: "detached" });
  await page.locator(".rounds a").first().click();
  await tab(page, "Record").click();
  await button(page, "Remove this round").click();
  await button(page, "Remove it for good").click();
  await page.getByText(/^Round \w+ is removed/).waitFor();
});

test("a document review shows its chapters, and each claim with its quotation and dispute", async () => {
  const script = ({ model, prompt }) => {
    if (prompt.includes("Write the table's verdict")) return "It holds together, but for one name.";
    if (prompt.includes("Judge each claim"))
      return model === "merlin" ? "SUPPORT 1\nOBJECTION 2: I misread." : "OBJECTION 1: A nickname.";
    return model === "merlin" && /^¶\d+ Then Anna/m.test(prompt)
      ? "FINDING: Ann becomes Anna.\nQUOTE: Then Anna came home\nFINDING: Too wet.\nQUOTE: The rain kept on"
      : "NO FINDINGS";
  };
  const { page } = await begin({ script }, "Document review", "");
  const filler = "The rain kept on over the lock and the long grey water. ".repeat(30);
  const book = `# Chapter 1\n\nAnn left. ${filler}\n\n# Chapter 2\n\nThen Anna came home. ${filler}\n`;
  await page
    .getByLabel("Attach files")
    .setInputFiles({ name: "book.md", mimeType: "text/markdown", buffer: Buffer.from(book) });
  await button(page, "Remove book.md").waitFor();
  await go(page);
  await reached(page, "paused");
  expect(await page.getByLabel("Chapters").innerText()).toMatch(
    /Chapter 1\s+no claims\s+Chapter 2\s+2 claims, 1 disputed/,
  );
  expect(await page.locator(".entry").innerText()).toMatch(
    /Then Anna came home\s+Found in paragraph[\s\S]*Gawain disputes it\. A nickname/,
  );
  await page.getByText("Item 2 was withdrawn by Merlin").waitFor();
  expect(await button(page, "Accept item 2").count()).toBe(0);
  await photograph(page, "review");
  expect(await barriers(page)).toEqual([]);
  await button(page, "Correct").click();
  await page.getByLabel("What the claim should say").fill("Ann is called Anna once.");
  await button(page, "Correct the claim").click();
  await page.locator(".prose", { hasText: "Ann is called Anna once." }).waitFor();
  await button(page, "Accept item 1").click();
  await reached(page, "ended");
  expect(await page.locator(".answer").innerText()).toMatch(/It holds together[\s\S]*Ann is called Anna once/);
});

test("a note is remembered, found, shown as given to the chair, and forgotten", async () => {
  const embedder = await startEmbedder();
  onTestFinished(embedder.stop);
  const config = { memory: { embedder: { model: "words", url: embedder.url } } };
  const { hall, page } = await begin({ config, table: { memory: true } }, "Round", "");
  page.setDefaultTimeout(300_000);
  await tab(page, "Memory").click();
  await page.getByLabel("A note to remember").fill("The drawbridge chain is rusted.");
  await button(page, "Remember it").click();
  await page.getByText("1 source").waitFor();
  await page.getByLabel("Search the memory").fill("drawbridge chain");
  await button(page, "Search").click();
  await page.locator("figure", { hasText: "is rusted" }).waitFor();
  await photograph(page, "memory");
  expect(await barriers(page)).toEqual([]);

  const { id } = await hall.clerk().convene({ agenda: "Is the drawbridge chain sound?" });
  await page.goto(`${hall.url}/#/rounds/${id}`);
  await page.getByText("From memory, for the chair alone").waitFor();
  expect(await page.locator("figure").innerText()).toContain("The drawbridge chain is rusted.");
  await tab(page, "Memory").click();
  await page.getByRole("button", { name: /^Edit/ }).click();
  await page.getByLabel("The text of note").fill("The drawbridge chain is oiled.");
  await button(page, "Save").click();
  await page.getByText("chain is oiled").waitFor();
  await page.getByRole("button", { name: /^Forget/ }).dblclick();
  await button(page, "Erase it for good").dblclick();
  await page.getByText("0 sources").waitFor();
  await page.getByText("is still in 1 round").waitFor();
  await page.getByRole("button", { name: "Remove Is the drawbridge" }).click();
  await photograph(page, "forgotten");
  expect(await barriers(page)).toEqual([]);
  await button(page, "Remove it for good").dblclick();
  await page.getByText(`Round ${id} is removed.`).waitFor();

  const upload = (text) =>
    page
      .getByLabel("Remember files")
      .setInputFiles({ name: "a.md", mimeType: "text/plain", buffer: Buffer.from(text) });
  await upload("The rent is 900.");
  await page.getByText("The rent is 900.").waitFor();
  await upload("The rent is 950.");
  await button(page, "Replace the old one").click();
  await page.getByText("The rent is 950.").waitFor();
  await upload("Sow the beans.");
  await button(page, "Keep both").click();
  await page.getByText("Sow the beans.").waitFor();
  expect(await page.locator(".note p").allInnerTexts()).toEqual(["Sow the beans.", "The rent is 950."]);
});

test("after a restart, a round in the vault says how to unlock it, and appears once it is", async () => {
  const { hall, page } = await begin({}, "Round", "Where is the grail?");
  await initVault(hall.home, "a long passphrase", { workFactor: 2 });
  await button(page, "See the preflight").click();
  await reached(page, "preflight");
  const id = page.url().split("/").at(-1)!;
  await hall.restart();
  await page.getByText(`roundtable resume ${id}`).waitFor();
  expect(await page.locator("body").innerText()).not.toContain("grail");
  await hall.clerk().unlock(id, "a long passphrase");
  await page.getByRole("heading", { name: "Where is the grail?" }).waitFor();
});

test.each([false, true])(
  "reading a link replaces the preflight, and keeps its set-up (reloaded: %s)",
  async (reloads) => {
    const site = await serveSite({ "/rent": articleOf("Rents", "A plot costs 47 pounds a year.") });
    onTestFinished(site.close);
    const settings = { size: 3, config: { web: { allow_hosts: [site.host] } } };
    const { hall, page } = await begin(settings, "Round", `What is the rent? ${site.url}/rent`);
    await page.getByRole("checkbox", { name: /^Morgana/ }).uncheck();
    await page
      .getByLabel("Attach files")
      .setInputFiles({ name: "purse.txt", mimeType: "text/plain", buffer: Buffer.from("We have 30 pounds.") });
    await page.getByLabel("Chair only").check();
    await button(page, "See the preflight").click();
    await button(page, "Read the link").waitFor();
    const shown = () => hall.clerk().view(page.url().split("/").at(-1)!);
    const first = await shown();
    if (reloads) await page.reload();
    await page.getByText(`“Send it” leaves ${site.url}/rent unread.`).waitFor();
    await page.getByText("this machine for Gawain. The chair alone gets 1 private file.").waitFor();
    expect(site.requests).toEqual([]);

    await button(page, "Read the link").click();
    await page.getByRole("link", { name: "Rents", exact: true }).waitFor();
    const { upcoming } = await shown();
    const holding = (words) =>
      upcoming.filter(({ prompt }) => JSON.stringify(prompt).includes(words)).map(({ seat }) => seat);
    expect(holding("47 pounds").sort()).toEqual(["gawain", "merlin"]);
    expect(holding("30 pounds")).toEqual(["merlin"]);
    await expect.poll(async () => (await hall.clerk().view(first.id)).status).toBe("closed");
    expect([site.requests.length, hall.models.calls.length, hall.errors]).toEqual([1, 0, []]);
  },
);
