import { writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, onTestFinished, test, vi } from "vitest";
import { agreedFetches, filesOf } from "../../sidecar/doors/cli/sources.js";
import { createApp } from "../../sidecar/doors/http/app.js";
import { contentOf } from "../../sidecar/doors/openai-api/request.js";
import { speaking } from "../stand-ins/table.js";
import { articleOf, serveSite } from "../stand-ins/web.js";
import { chatTable } from "../support/chat-table.js";

test("on the command line, only --yes has the addresses and the query fetched, and both are shown", async () => {
  const said = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => said.mockRestore());
  const flags = { url: ["https://garden.test/rent"], search: true };
  expect(await agreedFetches({ agenda: "Is it\nfair?" }, flags)).toEqual({});
  expect(said.mock.calls.join()).toMatch(/garden.test\/rent\n.*"Is it fair\?".*Nothing was fetched/s);
  expect(await agreedFetches({ agenda: "Is it\nfair?" }, { ...flags, yes: true })).toEqual({
    urls: flags.url,
    search: "Is it fair?",
  });
  expect(await agreedFetches({ agenda: "See https://garden.test/" }, { yes: true })).toEqual({ offer: {} });
});

test("the command line and /v1 pass a picture on as it is", async () => {
  const { home } = await chatTable();
  const png = await sharp({ create: { width: 4, height: 4, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const data = png.toString("base64");
  writeFileSync(join(home, "door"), png);
  expect(await filesOf({ chairFile: [join(home, "door")] })).toMatchObject([{ name: "door", data, chair_only: true }]);
  const content = [
    { type: "text", text: "What?" },
    { type: "image_url", image_url: { url: `data:image/png;base64,${data}` } },
  ];
  expect((await contentOf({ role: "user", content })).files).toMatchObject([{ name: "picture 1", data }]);
});

test("the pipe is told the query only after consent, and gets a citation for each source", async () => {
  const site = await serveSite({ "/rent": articleOf("Rents", "The rent is 40 a year.") });
  onTestFinished(site.close);
  const script = speaking({ "*": { synthesis: 'It is "40 a year" [2].' } });
  const { services } = await chatTable(script, {
    table: { depth: "quick" },
    config: { web: { allow_hosts: [site.host] } },
  });
  const app = createApp(services, { token: "token" });
  async function turn(at: number, text: string, more = {}) {
    const ids = { chat: "c", message: `m${at}`, reply: `r${at}`, parent: at > 1 ? `r${at - 1}` : null };
    const user = { id: "1", email: "", role: "admin" };
    const settings = { version: 1, model: "main", continued: false, skip_confirmation: false, web_search: true };
    const body = JSON.stringify({ ...settings, ...ids, user, text, files: [], ...more });
    const response = await app.request("/api/chat/turns", {
      method: "POST",
      headers: { Authorization: "Bearer token" },
      body,
    });
    return JSON.parse((await response.text()).trim().split("data:").at(-1)!);
  }

  const scan = { name: "scan.pdf", text: "Recognised words.", data: btoa("not a PDF") };
  expect((await turn(1, "What is the rent?", { files: [scan] })).text).toContain("the text that came with it");
  expect(await turn(2, "search the web")).toEqual({ type: "search", query: "What is the rent?" });
  await turn(2, "search the web", { found: { hits: [{ url: `${site.url}/rent`, title: "", snippet: "" }] } });
  expect((await turn(3, "go")).sources).toMatchObject([
    { source: { name: "scan.pdf" } },
    {
      source: { name: "Rents", url: `${site.url}/rent` },
      document: [expect.stringContaining("The rent is 40 a year.")],
    },
  ]);
});
