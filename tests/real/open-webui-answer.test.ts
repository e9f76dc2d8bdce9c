// How an answer reads in real Open WebUI, at desktop and phone widths. The seats are stand-ins.
import { readFileSync } from "node:fs";
import sharp from "sharp";
import { afterAll, beforeAll, expect, it } from "vitest";
import { speaking, tableHome } from "../stand-ins/table.js";
import { articleOf, serveSite } from "../stand-ins/web.js";
import { MORTGAGE, RESULTS } from "./support/results.js";
import { startStack } from "./support/stack.js";
import { launchBrowser, type Person, signInTo } from "./support/webui-page.js";

const SCREENS = { phone: { width: 390, height: 844 }, desktop: { width: 1200, height: 1100 } };

const stops: (() => unknown)[] = [];
let server, site, person: Person;

beforeAll(async () => {
  const seats = {
    chair: { name: "Little Ougway" },
    ann: { name: "GPT" },
    bo: { name: "Claude", vision: true },
    cy: { name: "DeepSeek" },
  };
  site = await serveSite({ "/rent": articleOf("Allotment rents", "The rent of a plot is 47 pounds a year.") });
  stops.push(site.close);
  const config = { web: { allow_hosts: [site.host] } };
  const table = await tableHome(speaking(), { seats, table: { depth: "full" }, config });
  server = table.server;
  stops.push(table.close);
  const stack = await startStack({ home: table.home });
  stops.push(stack.stop);
  const browser = await launchBrowser();
  stops.push(() => browser.close());
  person = await signInTo(browser, stack.webui.url, stack.webui.login);
});

afterAll(async () => {
  for (const stop of stops.reverse()) await stop();
});

async function ask({ chair, gpt, claude, deepseek }) {
  server.script = speaking({ chair, ann: gpt, bo: claude, cy: deepseek });
  await person.newChat("main");
  await person.attach("budget.txt", "text/plain", Buffer.from("Tax and insurance are $500 a month."));
  await person.type(`${MORTGAGE}\nchair only`);
  await person.press("go");
}

it.each(Object.keys(RESULTS))("leads with an answer that is %s", async (name) => {
  await ask(RESULTS[name]!.lines);
  const text = await person.reads("Written by Claude");
  expect(text).toMatch(RESULTS[name]!.reads);
  expect(text).not.toMatch(/CONSENSUS|MIXED|DEFERRED|SUPPORT|\.jsonl/);
  if (name === "undisputed") expect(text.slice(text.indexOf("Written by")).split(/\s+/).length).toBeLessThan(60);
  for (const [screen, viewport] of Object.entries(SCREENS)) {
    await person.page.setViewportSize(viewport);
    await person.reply.evaluate((reply) => reply.scrollIntoView({ block: "end" }));
    await person.screenshot(`${name}-${screen}`);
  }
});

it("shows the draft as a draft while it is checked, and then the revision in its place", async () => {
  const { lines } = RESULTS.undisputed!;
  let dispute = () => {};
  const check = new Promise<string>(
    (resolve) => (dispute = () => resolve('ERROR: "six months of savings" Three will do.')),
  );
  const revision = "Take the 15-year loan if you have three months of savings.\n\nCLAIMS TO CHECK\n1. Three will do.";
  await ask({ ...lines, claude: { ...lines.claude, revision }, deepseek: { ...lines.deepseek, check: () => check } });
  await person.reply.getByText("Draft by Claude, not checked yet").waitFor();
  expect(await person.reply.innerText()).toContain("The middle way");
  await person.screenshot("draft");
  dispute();
  const text = await person.reads("then revised");
  expect(text).toMatch(/^Take the 15-year loan if you have three.*revised since, not checked again/s);
  expect(text).not.toMatch(/Draft by|The middle way/);
});

it("passes on a PDF, a picture and a page, and a citation opens the page", async () => {
  const { page } = person;
  server.script = speaking({ "*": { synthesis: 'It is "47 pounds a year" [3].\n\nCLAIMS TO CHECK\n1. It is 47.' } });
  const photo = await sharp({ create: { width: 64, height: 48, channels: 3, background: "red" } })
    .withExif({ IFD3: { GPSLatitudeRef: "N", GPSLatitude: "51/1 30/1 0/1" } })
    .jpeg()
    .toBuffer();
  expect((await sharp(photo).metadata()).exif).toBeDefined();
  await person.newChat("main");
  await person.attach("fees.pdf", "application/pdf", readFileSync("tests/samples/files/fees.pdf"));
  await person.attach("gate.jpg", "image/jpeg", photo);
  await person.type(`quick: What is the rent? ${site.url}/rent`);
  await person.press("read the link");
  await person.reads("1 page was read.");
  await person.press("go");
  await person.reads("Claude saw gate.jpg; Little Ougway, GPT and DeepSeek could not.");

  const { prompt, images } = server.callsTo("bo").at(-1);
  // The caret is our reader's, so the original came through the pipe.
  expect(prompt).toContain("$40^1");
  const sent = await sharp(Buffer.from(images[0].data, "base64")).metadata();
  expect([sent.width, sent.exif]).toEqual([64, undefined]);
  expect(server.callsTo("cy").at(-1).images).toEqual([]);

  await person.reply.getByRole("button", { name: "View source: Allotment rents" }).click();
  const citation = page.locator(".modal");
  await citation.getByText("The rent of a plot is 47 pounds a year.").waitFor();
  await person.screenshot("citation");
  const [opened] = await Promise.all([
    page.waitForEvent("popup"),
    citation.getByRole("link", { name: "Allotment rents" }).click(),
  ]);
  await opened.waitForURL(`${site.url}/rent`);
  await opened.close();
});
