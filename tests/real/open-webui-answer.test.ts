// How an answer reads in real Open WebUI, at desktop and phone widths. The seats are stand-ins.
import { afterAll, beforeAll, expect, it } from "vitest";
import { speaking, tableHome } from "../stand-ins/table.js";
import { MORTGAGE, RESULTS } from "./support/results.js";
import { startStack } from "./support/stack.js";
import { launchBrowser, type Person, signInTo } from "./support/webui-page.js";

const SCREENS = { phone: { width: 390, height: 844 }, desktop: { width: 1200, height: 1100 } };

const stops: (() => unknown)[] = [];
let server, person: Person;

beforeAll(async () => {
  const seats = {
    chair: { name: "Little Ougway" },
    ann: { name: "GPT" },
    bo: { name: "Claude" },
    cy: { name: "DeepSeek" },
  };
  const table = await tableHome(speaking(), { seats, table: { depth: "full" } });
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
