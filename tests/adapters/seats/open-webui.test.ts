import { tmpdir } from "node:os";
import { expect, it, onTestFinished } from "vitest";
import { listModels } from "../../../sidecar/adapters/seats/list-models.js";
import { openSeat } from "../../../sidecar/app/seats.js";
import { parseConfig } from "../../../sidecar/config/load.js";
import { startListingServer } from "../../stand-ins/listing-server.js";

const KEY = "a-key-to-open-webui";
const pipe = { type: "pipe" };

async function open(model: string) {
  const webui = await startListingServer(
    [
      { id: "hosted", owned_by: "openai" },
      { id: "llama:8b", owned_by: "ollama" },
      { id: "anthropic.claude", owned_by: "openai", pipe },
      { id: "round_table.main", owned_by: "openai", pipe },
      { id: "my-preset", owned_by: "openai", pipe, info: { base_model_id: "round_table.main" } },
      { id: "main", owned_by: "openai", openai: { owned_by: "round-table" } },
      { id: "arena-model", owned_by: "arena" },
    ],
    { key: KEY },
  );
  onTestFinished(async () => void (await webui.close()));
  const seats = {
    it: { kind: "open-webui", url: `${webui.url}/`, model, key_env: "KEY" },
    sideways: { kind: "openai", url: `${webui.url}/api`, model },
  };
  const config = parseConfig(JSON.stringify({ seats, trusted_hosts: ["127.0.0.1"] }), "file");
  const place = { home: tmpdir(), config, env: { KEY } };
  const seat = await openSeat("it", config.seats.it!, place, {});
  const context = { signal: AbortSignal.timeout(20_000), deadline: 0, report() {} };
  return { webui, seat, place, ask: () => seat.call({ messages: [{ role: "user", content: "Why?" }] }, context) };
}

it.each([
  ["hosted", "/openai/chat/completions"],
  ["llama:8b", "/ollama/api/chat"],
  ["anthropic.claude", "/api/chat/completions"],
])("calls %s by the route that adds least", async (model, path) => {
  const { webui, ask } = await open(model);
  expect(await ask()).toMatchObject({ ok: true, text: "An answer." });
  expect(webui.behind.calls).toMatchObject([{ path, body: { model }, messages: [{ role: "user", content: "Why?" }] }]);
});

it("is never local, under any kind, and says what may be added", async () => {
  const { seat, place } = await open("hosted");
  expect(seat.traits).toMatchObject({ local: false, caution: expect.stringContaining("system prompt") });
  expect((await openSeat("sideways", place.config.seats.sideways!, place, {})).traits.local).toBe(false);
});

it("never lists or calls Round Table itself", async () => {
  await expect(open("round_table.main")).rejects.toThrow("is Round Table itself");
  const { webui, place, ask } = await open("my-preset");
  const listed = await listModels(place.config.seats.it!, { env: place.env, trustedHosts: [] });
  expect(listed.map(({ id }) => id)).toEqual(["anthropic.claude", "hosted", "llama:8b"]);
  expect(await ask()).toMatchObject({ ok: false, cause: "misconfigured" });
  expect(webui.behind.calls).toEqual([]);
});

it("tells a provider's refusal from the end of its own sign-in", async () => {
  const { webui, ask } = await open("hosted");
  webui.behind.next({ status: 401 });
  expect(await ask()).toMatchObject({ message: expect.stringContaining("Mend that connection's key in Open WebUI") });
  expect((await ask()).ok).toBe(true);
  webui.key = "another";
  expect(await ask()).toMatchObject({ cause: "not_signed_in", message: expect.stringContaining("has run out") });
});
