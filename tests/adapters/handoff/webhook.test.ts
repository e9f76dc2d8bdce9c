import type { RequestListener } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { OPERATOR } from "../../../sidecar/clerk/callers.js";
import { parseConfig } from "../../../sidecar/config/load.js";
import { serveOnLoopback } from "../../stand-ins/loopback.js";
import { speaking } from "../../stand-ins/table.js";
import { homeWithDoors } from "../../support/home-with-doors.js";

const PATH = "/hooks/9f8e7d6c5b4a39281706f5e4";
const KEY = "the-key-of-the-hook";

async function withWebhook(listener: RequestListener, env: Record<string, string> = {}) {
  const receiver = await serveOnLoopback(listener);
  onTestFinished(receiver.close);
  const minutes = "## Recommendation\nServe tea.\n## Actions\n- Buy a kettle";
  const bridged = await homeWithDoors(speaking({ chair: { minutes } }), {
    config: { webhooks: { ops: { url_env: "OPS_URL", key_env: "OPS_KEY" } } },
    env: { OPS_URL: receiver.url + PATH, OPS_KEY: KEY, ...env },
  });
  const { clerk } = bridged.services;
  const { id } = await clerk.convene({ agenda: "Tea or coffee?", go: true }, OPERATOR);
  await clerk.atRest(id, OPERATOR);
  const handOff = async () => (await clerk.handOff(id, "ops", OPERATOR)).acts.at(-1);
  return { ...bridged, id, handOff };
}

test("the decree is posted once, and the reply is recorded without the secrets that it echoes", async () => {
  const received: { url?: string; headers: object; body: object }[] = [];
  const { id, handOff, stored } = await withWebhook(async (request, response) => {
    const { url, headers } = request;
    received.push({ url, headers, body: JSON.parse(await text(request)) });
    response.end(`Ticket 7 from ${url} with ${headers.authorization}`);
  });
  expect(await handOff()).toMatchObject({ type: "delivered", ok: true, reply: expect.stringContaining("Ticket 7") });
  await expect(handOff()).rejects.toThrow("already been delivered");
  expect(received).toMatchObject([
    {
      url: PATH,
      headers: { authorization: `Bearer ${KEY}`, "idempotency-key": expect.stringMatching(/^[\da-f]{64}$/) },
      body: {
        version: 1,
        id,
        agenda: "Tea or coffee?",
        outcome: "CONSENSUS",
        decree: expect.stringContaining("- [ ] Buy a kettle (UNASSIGNED)"),
        actions: [{ action: "Buy a kettle", owner: "UNASSIGNED" }],
      },
    },
  ]);
  expect(stored()).toContain("Ticket 7");
  expect(stored()).not.toMatch(new RegExp(`${KEY}|${PATH}`));
});

test("a redirect, an error and a dropped connection are recorded failures, and an endless reply is cut", async () => {
  const paths: unknown[] = [];
  const replies: RequestListener[] = [
    (_, response) => response.writeHead(307, { location: "/elsewhere" }).end(),
    (_, response) => response.writeHead(503).end("Down for\nrepairs"),
    (request) => request.socket.destroy(),
    (_, response) => response.write("more ".repeat(100_000)),
  ];
  const { handOff } = await withWebhook((request, response) => {
    paths.push(request.url);
    replies.shift()?.(request, response);
  });
  expect(await handOff()).toMatchObject({ ok: false, reply: expect.stringContaining("redirect (307)") });
  expect(await handOff()).toMatchObject({ ok: false, reply: "The webhook ops answered 503: Down for repairs" });
  expect(await handOff()).toMatchObject({ ok: false, reply: expect.stringContaining("closed the connection") });
  expect(await handOff()).toMatchObject({
    ok: true,
    reply: expect.stringMatching(/^(more ){3276}\n\[The reply is cut/),
  });
  expect(paths).toEqual([PATH, PATH, PATH, PATH]);
});

test.each([
  [{ OPS_URL: "" }, "OPS_URL is not set"],
  [{ OPS_URL: "hooks.example/secret-path" }, "OPS_URL must hold an address"],
  [{ OPS_KEY: "two words" }, "OPS_KEY holds a space"],
])("with %j nothing is sent, and the record says why", async (env, cause) => {
  const { handOff } = await withWebhook((_, response) => response.end(), env);
  expect(await handOff()).toMatchObject({ ok: false, reply: expect.stringContaining(cause) });
});

test.each([
  ["webhooks: { ops: {} }", "either url or url_env"],
  ["webhooks: { Telegram: { url_env: A } }", "another handoff target"],
  ["webhooks: { ops: { url_env: 'https://example.com/x' } }", "name of an environment variable"],
  ["telegram: { users: ['@ann'] }", "numeric Telegram user id"],
])("the config %s is refused", (config, cause) => {
  expect(() => parseConfig(config, "roundtable.yaml")).toThrow(cause);
});
