import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { exportRound } from "../../sidecar/present/export.js";
import { knights, launchBrowser, openHall, reached, tab } from "./support/cockpit.js";

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

/** Another origin, which serves one page and notes whatever it is asked for. */
async function otherOrigin(page = "") {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url!);
    response.setHeader("Content-Type", "text/html").end(page);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { asked, port: server.address().port };
}

test("replies with scripts, remote images and javascript: links run nothing and fetch nothing", async () => {
  const { asked, port } = await otherOrigin();
  const trap = `http://127.0.0.1:${port}`;
  const text = [
    "<script>window.ran = true</script>",
    `<img src="${trap}/tag" onerror="window.ran = true"> ![picture](${trap}/image)`,
    `[press me](javascript:window.ran=true) [or me](jAvAsCrIpT&colon;window.ran=true) [or this](/cockpit/enter)`,
    `<style>@import "${trap}/style";</style><iframe src="${trap}/frame"></iframe><svg onload="window.ran = true"/>`,
    `<meta http-equiv="refresh" content="0;${trap}/refresh"> **still bold**`,
  ].join("\n\n");
  const script = knights({ "*": { opening: { text, reasoning: text }, review: `OBJECTION\n${text}`, minutes: text } });
  const hall = await openHall(browser, { script, size: 2, seats: { gawain: { name: `<img src=${trap}/name>` } } });
  onTestFinished(hall.close);
  const view = await hall.atRest((await hall.clerk().convene({ agenda: text, go: true })).id);
  const page = await hall.visit(`#/rounds/${view.id}`);
  const expectInert = async (shown, within) => {
    await shown.locator("strong", { hasText: "still bold" }).first().waitFor();
    await shown
      .locator("p", { hasText: /^press me/ })
      .first()
      .click({ position: { x: 10, y: 10 } });
    expect(await shown.locator(within).first().innerText()).toContain("<script>window.ran = true</script>");
    expect(await shown.locator("body :is(img, iframe, script, style, meta, [onload], [href^=java i])").count()).toBe(0);
    expect(await shown.evaluate("window.ran")).toBeUndefined();
  };
  for (const name of ["Minutes", "Proceedings", "Papers"]) {
    await tab(page, name).click();
    await page.locator('.tabs [aria-current="true"]', { hasText: name }).waitFor();
    await expectInert(page, ".side");
  }
  const file = await page.context().newPage();
  await file.setContent(exportRound(view, { format: "html" }));
  await expectInert(file, "main");
  expect(asked).toEqual([]);
  expect(hall.errors).toEqual([]);
});

test("another origin can neither read nor command, though its link to a round works for someone signed in", async () => {
  const hall = await openHall(browser, { size: 2 });
  onTestFinished(hall.close);
  const { id } = await hall.clerk().convene({ agenda: "A private matter" });
  const link = `${hall.url}/#/rounds/${id}`;
  const { port } = await otherOrigin(`<a href="${link}">the round</a>`);
  const page = await hall.visit();

  // The first is the same site, so the browser does send it the cookie. The second is not.
  for (const host of ["127.0.0.1", "localhost"]) {
    await page.goto(`http://${host}:${port}/`);
    const outcomes = await page.evaluate(async (round) => {
      const attempt = (url, init = {}) =>
        fetch(url, { credentials: "include", ...init }).then(
          (response) => response.text(),
          () => "",
        );
      const go = { method: "POST", body: '{"type":"go"}', mode: "no-cors" };
      return [await attempt(round), await attempt(round, { mode: "no-cors" }), await attempt(`${round}/commands`, go)];
    }, `${hall.url}/api/rounds/${id}`);
    expect(outcomes).toEqual(["", "", ""]);
    await page.getByText("the round").click();
    await reached(page, "preflight");
  }
  expect(hall.models.calls).toEqual([]);

  await page.context().clearCookies();
  await page.reload();
  await page.getByText("roundtable cockpit").waitFor();
  expect(await page.content()).not.toContain("A private matter");
});
