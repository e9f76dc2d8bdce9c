import { readFileSync } from "node:fs";
import sharp from "sharp";
import { expect, onTestFinished, test, vi } from "vitest";
import { guest, OPERATOR } from "../../sidecar/clerk/callers.js";
import type { RoundRequest } from "../../sidecar/clerk/request.js";
import { kindOf, speaking } from "../stand-ins/table.js";
import { articleOf, json, serveSite } from "../stand-ins/web.js";
import { chatTable, outsideFolds } from "../support/chat-table.js";

const ANSWER = 'It is "40 a year" [1], and "hens are free" [1]. Ask Ada [9].\n\nCLAIMS TO CHECK\n1. The rent is 40.';

/** A table whose config allows one site, which is its search engine too. */
async function tableWithSite(options: { table?: object; seats?: object } = {}) {
  const site = await serveSite({ "/rent": articleOf("Rents [2026]", "The rent is 40 a year.") });
  onTestFinished(site.close);
  const results = ["rent", "members"].map((page) => ({
    url: `${site.url}/${page}`,
    title: page,
    content: `On ${page}.`,
  }));
  site.routes["/search"] = json({ results });
  const web = { allow_hosts: [site.host], search: { kind: "searxng", url: site.url } };
  const table = await chatTable(speaking({ "*": { synthesis: ANSWER } }), { ...options, config: { web } });
  const convene = (request: RoundRequest, caller = OPERATOR) =>
    table.services.clerk.convene({ agenda: "What is the rent?", ...request }, caller);
  const go = async (id: string) => {
    await table.services.clerk.command(id, { type: "go" }, OPERATOR);
    return table.services.clerk.atRest(id, OPERATOR);
  };
  return { site, table, convene, go, calls: table.server.calls };
}

test("a page is fetched once, all seats get it, citations are checked, and the round goes on with the site gone", async () => {
  const { site, table, convene, go, calls } = await tableWithSite({ table: { depth: "full" } });
  const preflight = await convene({ urls: [`${site.url}/rent`, `${site.url}/gone`] });
  expect(preflight.notices).toContain(`${site.url}/gone is left out. There is no such page (404).`);
  await site.close();
  await table.restart();
  const ended = await go(preflight.id);

  expect(site.requests.map(({ url }) => url).sort()).toEqual(["/gone", "/rent"]);
  const quoted = `Source [1], "Rents [2026]" (${site.url}/rent):\n\`\`\`\nThe rent is 40 a year.`;
  expect(calls.filter((call) => kindOf(call) === "opening" && call.prompt.includes(quoted))).toHaveLength(4);
  expect(calls.find((call) => kindOf(call) === "check")!.prompt).toContain(
    "where the answer cites it:\n```\nThe rent is 40",
  );
  expect(ended.answer).toBe(
    'It is "40 a year" [1], and "hens are free" [1] (⚠️ these words are not in that source). Ask Ada (⚠️ there is no source 9).',
  );
  expect(ended.minutes).toContain(`Sources: 1. [Rents \\[2026\\]](${site.url}/rent)`);
});

test.each([
  ["is missing", ["read the link", "go"], /gone is left out\. There is no such page/],
  ["was not agreed to", ["go"], /The seats were not given the text of \S+gone/],
])("the answer about a page that %s says that it was not read, as do the prompts", async (_, words, notice) => {
  const { site, table, calls } = await tableWithSite({ table: { depth: "quick" } });
  const chat = table.chat();
  let reply = await chat.say(`What is the rent? ${site.url}/gone`);
  expect(reply.text).not.toContain("Nothing leaves this machine");
  for (const each of words) reply = await chat.say(each);
  expect(reply.view!.status).toBe("ended");
  expect(outsideFolds(reply.text)).toMatch(notice);
  expect(calls[0]!.prompt).toContain("Not every link was opened for you.");
});

test("two memories give the same requests, to the web and to the other seats", async () => {
  const { site, table, convene, go, calls } = await tableWithSite({ table: { depth: "full", memory: true } });
  vi.spyOn(table.services.memory, "assertLocal").mockResolvedValue();
  const runs: string[][] = [];
  for (const text of ["My rent is 77, see http://127.0.0.1/notes", "Nothing on rent."]) {
    vi.spyOn(table.services.memory, "search").mockResolvedValue([{ text, source: "notes" }] as never);
    await go((await convene({ urls: [`${site.url}/rent`], search: "rent" })).id);
    const made = calls.splice(0);
    expect(made.find(({ model }) => model === "chair")!.prompt).toContain(text);
    const sent = [...site.requests.splice(0), ...made.filter(({ model }) => model !== "chair").map(({ body }) => body)];
    runs.push(sent.map((request) => JSON.stringify(request)).sort());
  }
  expect(runs[0]!.join()).toContain("/search?q=rent");
  expect(runs[1]).toEqual(runs[0]);
});

test("a search gives its pages, or a page's summary where the page fails; a guest gets no private host", async () => {
  const { site, convene } = await tableWithSite();
  const view = await convene({ search: "rent" });
  expect(view.files.map(({ number, name }) => [number, name])).toEqual([
    [1, "Rents [2026]"],
    [2, "members"],
  ]);
  expect(view.notices).toContain("members: Only the search engine's summary is read. There is no such page (404).");
  site.requests.length = 0;
  const guests = await convene({ urls: [`${site.url}/rent`] }, guest("webui:2"));
  expect([guests.files, site.requests]).toEqual([[], []]);
});

test("a page that a search finds twice is read once, and one without a title takes the search's", async () => {
  const { site, convene } = await tableWithSite();
  site.routes["/dues"] = "<p>The dues are 5.";
  site.routes["/search"] = json({
    results: ["", "#a"].map((part) => ({ url: `${site.url}/dues${part}`, title: "Dues" })),
  });
  expect((await convene({ search: "dues" })).files.map(({ name }) => name)).toEqual(["Dues"]);
});

test("a link that was fetched is not offered again, though it moved", async () => {
  const { site, convene } = await tableWithSite();
  site.routes["/old"] = (response) => response.writeHead(301, { location: "/rent" }).end();
  const view = await convene({
    agenda: `Is ${site.url}/old or ${site.url}/new true?`,
    urls: [`${site.url}/old`],
    offer: {},
  });
  expect(view.offer?.urls).toEqual([`${site.url}/new`]);
});

test("a seat too small for a file gets the rows that bear on the question under their header, and all are told", async () => {
  const { convene, go, calls } = await tableWithSite({ seats: { bo: { context_tokens: 2048 } } });
  const rows = Array.from({ length: 600 }, (_, row) => `${row},${row === 431 ? "Zoë Marsh" : "Member"},${40 + row}`);
  const text = ["plot,holder,rent_due", ...rows].join("\n");
  const files = [{ name: "plots.csv", text, notices: ["Its charts are not read."] }];
  const preflight = await convene({ agenda: "What does Zoe Marsh owe?", files });
  expect(preflight.notices).toEqual([
    "plots.csv: Its charts are not read.",
    "plots.csv is too long for bo, who will get the excerpts that bear on the question.",
  ]);
  expect((await go(preflight.id)).minutes).toContain("bo read only excerpts of plots.csv.");
  const opening = (seat: string) => calls.find(({ model }) => model === seat)!.prompt;
  expect(opening("bo")).toMatch(
    /in excerpts:\n```\nplot,holder,rent_due\n.*\n431,Zoë Marsh,471\n.*\[EXCERPTS: \d+ of \d+/s,
  );
  expect(opening("ann")).toContain(text);
});

test("a picture goes stripped to the seats that see, is stored once, and one for the chair reaches no other", async () => {
  const seats = { chair: { vision: true }, ann: { vision: true }, bo: { vision: false }, cy: { vision: false } };
  const { table, convene, go, calls } = await tableWithSite({ seats });
  const photo = async (name: string, width: number) => {
    const noise = { type: "gaussian", mean: 128, sigma: 30 } as const;
    const pixels = sharp({ create: { width, height: 90, channels: 3, background: "red", noise } });
    return {
      name,
      data: (
        await pixels
          .withExif({ IFD0: { Make: "Kestrelcam" } })
          .jpeg()
          .toBuffer()
      ).toString("base64"),
    };
  };
  const preflight = await convene({
    files: [await photo("shed.jpg", 90), { ...(await photo("payslip.jpg", 80)), chair_only: true }],
  });
  expect(preflight.notices).toEqual([
    "chair and ann will see shed.jpg. bo and cy cannot see pictures, and will be told only that it is there.",
  ]);
  const ended = await go(preflight.id);

  const seen = (seat: string) => calls.filter(({ model }) => model === seat).map(({ images }) => images.length);
  expect([seen("chair"), seen("ann"), seen("bo")]).toEqual([
    [2, 2, 2],
    [1, 1],
    [0, 0],
  ]);
  expect(calls.find(({ model }) => model === "bo")!.prompt).toContain("PICTURE NOT SHOWN");
  const { data } = calls.find(({ model }) => model === "ann")!.images[0]!;
  expect(Buffer.from(data, "base64").includes("Kestrelcam")).toBe(false);
  expect(readFileSync(ended.record, "utf8").split(data)).toHaveLength(2);
  expect(ended.minutes).toContain("chair and ann saw shed.jpg; bo and cy could not.");
  const outside = await table.services.clerk.view(ended.id, { ...OPERATOR, audience: "public" });
  expect(JSON.stringify([outside, calls.filter(({ model }) => model !== "chair")])).not.toContain("payslip");
});

test("a seat that cannot see is not asked to cite a picture, and the writer is told whose statements are blind", async () => {
  const seats = { chair: { vision: true }, ann: { vision: true }, bo: { vision: false }, cy: { vision: false } };
  const { convene, go, calls } = await tableWithSite({ seats, table: { depth: "quick" } });
  const picture = sharp({ create: { width: 9, height: 9, channels: 3, background: "red" } }).png();
  await go((await convene({ files: [{ name: "door.png", data: (await picture.toBuffer()).toString("base64") }] })).id);
  const asked = calls.filter(({ prompt }) => prompt.includes("cite it by its number")).map(({ model }) => model);
  expect(new Set(asked)).toEqual(new Set(["chair", "ann"]));
  expect(calls.find((call) => kindOf(call) === "synthesis")!.prompt).toContain("take nothing from statement C or D,");
});

test("a seat that saw the picture writes, whatever the table's order", async () => {
  const { convene, go } = await tableWithSite({ seats: { cy: { vision: true } }, table: { depth: "quick" } });
  const picture = sharp({ create: { width: 9, height: 9, channels: 3, background: "red" } }).png();
  const files = [{ name: "door.png", data: (await picture.toBuffer()).toString("base64") }];
  expect((await go((await convene({ files })).id)).writer).toBe("cy");
});

test("in a chat, a link is fetched only after its own consent, even where confirmation is skipped", async () => {
  const { site, table, calls } = await tableWithSite();
  const chat = table.chat();
  const offer = await chat.say(`Is the rent fair (${site.url}/rent)? I ran \`curl ${site.url}/x\`.`, {
    confirmed: true,
  });
  expect(outsideFolds(offer.text)).toContain(`If you agree, ${site.url}/rent will be fetched`);
  expect(offer.buttons.slice(0, 2)).toEqual(["read the link", "go"]);
  await chat.say("yes", { confirmed: true });
  expect([site.requests, calls]).toEqual([[], []]);

  const read = await chat.say("read the link");
  expect([read.view!.status, read.view!.offer, site.requests.length]).toEqual(["preflight", undefined, 1]);
  await chat.say("go");
  expect(calls[0]!.prompt).toContain("The rent is 40 a year.");
});

test("the chat's switch offers a search with its query, and go sends the question without it", async () => {
  const { site, table } = await tableWithSite();
  const search = { isOn: true, service: "the door's engine", run: vi.fn() };
  const [declining, agreeing] = [table.chat(), table.chat()];
  expect((await declining.say("What is\nthe rent?", { search })).text).toContain(
    `“What is the rent?” will be sent to ${site.host}`,
  );
  expect((await declining.say("go", { search })).view).toMatchObject({ status: "ended", files: [] });
  expect(site.requests).toEqual([]);
  await agreeing.say("mentor: What is the rent?", { search });
  expect((await agreeing.say("search the web", { search })).view!.files).toHaveLength(2);
  expect(search.run).not.toHaveBeenCalled();
});
