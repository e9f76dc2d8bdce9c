import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { readPage } from "../../../sidecar/adapters/web/page.js";
import { search } from "../../../sidecar/adapters/web/search.js";
import { articleOf, json, serveSite } from "../../stand-ins/web.js";

const other = await serveSite({ "/": "Not for the table" });
const site = await serveSite({
  "/rent": articleOf("Rents", "The rent is 40<sup>1</sup> a year."),
  "/moved": (response) => response.writeHead(301, { location: "/rent" }).end(),
  "/away": (response) => response.writeHead(302, { location: other.url }).end(),
  "/circle": (response) => response.writeHead(302, { location: "/circle" }).end(),
  "/fees": (response) => response.end(readFileSync("tests/samples/files/fees.pdf")),
  "/old": (response) =>
    response
      .writeHead(200, { "content-type": "text/html; charset=windows-1251" })
      .end(Buffer.from("<p>\xca\xeb\xfe\xf7 \xeb\xe5\xe6\xe8\xf2", "latin1")),
  "/slow": (response) => response.write("<p>A start"),
  "/huge": (response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(2 << 20))),
  "/members": json({}, 401),
  "/login": "<form>Sign in <input type=password></form>",
  "/app": "<div id=root></div><script>draw()</script>",
});
afterAll(() => Promise.all([site.close(), other.close()]));

const read = (path: string, limits = {}) => readPage(site.url + path, { allowHosts: [site.host], ...limits });

test("a page is reduced to its article, and named by its title and last address", async () => {
  const page = await read("/moved");
  expect(page).toMatchObject({
    name: "Rents",
    url: `${site.url}/rent`,
    text: expect.stringMatching(/^The rent is 40\^1 a/),
  });
  expect(page.text).not.toMatch(/Shop|Cookie/);
});

test("an article keeps what its page's styles strike and raise, and names a style sheet that was not fetched", async () => {
  const price = 'It is <span class="old">$499</span> $399<span style="vertical-align:super">99</span>.';
  const sheets = '<style>.old{text-decoration:line-through}</style><link rel="stylesheet" href="/s.css">';
  site.routes["/shop"] = articleOf("Shop", price).replace("</head>", `${sheets}$&`);
  const { text, notices } = await read("/shop");
  expect(text).toMatch(/^It is ~~\$499~~ \$399\^99\.\n/);
  expect(notices).toEqual([expect.stringContaining("style sheet is a separate file")]);
  expect(site.requests.map(({ url }) => url)).not.toContain("/s.css");
});

test("a PDF is read, and a page in the encoding that its server names", async () => {
  expect((await read("/fees")).text).toContain("$40^1");
  expect((await read("/old")).text).toBe("Ключ лежит\n");
});

test.each([
  ["/gone", /no such page \(404\)/],
  ["/members", /sign-in/],
  ["/login", /sign-in/],
  ["/app", /no text without a browser/],
  ["/circle", /redirects more than 5/],
  ["/slow", /within 0.05 seconds/, { seconds: 0.05 }],
  ["/huge", /limit of 1 MB/, { megabytes: 1 }],
])("%s is refused with its cause", (path, cause, limits = {}) =>
  expect(read(path, limits)).rejects.toMatchObject({ name: "Refusal", message: expect.stringMatching(cause) }),
);

test("a host that is not allowed gets no connection: directly, by a redirect or under a name", async () => {
  const lookup = async () => [{ address: "127.0.0.1", family: 4 }];
  for (const url of [other.url, `${site.url}/away`, other.url.replace("127.0.0.1", "localhost")]) {
    await expect(readPage(url, { allowHosts: [site.host], lookup })).rejects.toThrow(/is not a public address/);
  }
  expect(other.connections).toBe(0);
});

test("SearXNG's results come in order, and its refusals with their mend", async () => {
  const find = () => search({ kind: "searxng", url: `${site.url}/` }, "rent & dues", {});
  site.routes["/search"] = json({
    results: [{ url: `${site.url}/rent`, title: "Rents", content: "40" }],
    unresponsive_engines: [],
  });
  expect(await find()).toEqual([{ url: `${site.url}/rent`, title: "Rents", snippet: "40" }]);
  expect(site.requests.at(-1)!.url).toBe("/search?q=rent+%26+dues&format=json");
  site.routes["/search"] = json({ results: [], unresponsive_engines: [["brave", "timeout"]] });
  await expect(find()).rejects.toThrow("brave: timeout");
  site.routes["/search"] = json({}, 403);
  await expect(find()).rejects.toThrow("Add json to search.formats");
});

test("Open WebUI is asked with its key, and its refusal is passed on", async () => {
  const find = (env = { KEY: "k" }) => search({ kind: "open-webui", url: site.url, key_env: "KEY" }, "rent", env);
  const route = "/api/v1/retrieval/process/web/search";
  site.routes[route] = json({ status: true, items: [{ link: `${site.url}/rent`, title: null, snippet: "40" }] });
  expect(await find()).toEqual([{ url: `${site.url}/rent`, title: "", snippet: "40" }]);
  expect(site.requests.at(-1)).toMatchObject({ headers: { authorization: "Bearer k" }, body: '{"queries":["rent"]}' });
  site.routes[route] = json({ detail: "No access" }, 403);
  await expect(find()).rejects.toThrow("403 (No access). Check Web Search");
  await expect(find({ KEY: "" })).rejects.toThrow("Set KEY");
});
