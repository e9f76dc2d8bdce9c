import { expect, onTestFinished, test } from "vitest";
import { configSchema } from "../../../sidecar/config/schema.js";
import { inspectWebui, installPipe } from "../../../sidecar/doors/open-webui/install.js";
import { serveOnLoopback } from "../../stand-ins/loopback.js";

/** As much of an older Open WebUI as it takes to sign in and be looked at. */
async function webui(version: string) {
  const answers = { "/api/version": { version }, "/api/v1/auths/": { role: "admin" }, "/api/v1/tasks/config": {} };
  const server = await serveOnLoopback(({ url }, response) => {
    response.writeHead(url in answers ? 200 : 404).end(JSON.stringify(answers[url] ?? { detail: "Not Found" }));
  });
  onTestFinished(() => server.close());
  return { url: server.url, login: { key: "dummy" } };
}

test("the pipe is not installed where no chat would work", async () => {
  const installation = { sidecar: { url: "http://127.0.0.1:1", token: "t" }, config: configSchema.parse({}) };
  await expect(installPipe({ ...(await webui("0.8.12")), ...installation })).rejects.toThrow("needs 0.9.0 or later");
});

test("a version whose API callers cannot be served is named, and a later one is not", async () => {
  expect((await inspectWebui(await webui("0.11.3"))).outdated).toContain("needs 0.12.0");
  expect(await inspectWebui(await webui("0.12.0"))).toEqual({ installed: false });
});
