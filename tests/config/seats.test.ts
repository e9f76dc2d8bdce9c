import { expect, test } from "vitest";
import { secretsOf } from "../../sidecar/adapters/seats/secrets.js";
import { seatSettings } from "../../sidecar/config/seats.js";
import { seatFrom } from "../stand-ins/seat-harness.js";

test.each([
  [{ kind: "gpt" }, "must be one of ollama, openai"],
  [{ kind: "ollama" }, "must name a model"],
  [{ kind: "ollama", model: "m", url: "localhost:11434" }, "must be an address"],
  [{ kind: "ollama", model: "m", options: { num_ctx: 9 } }, "set context_tokens"],
  [{ kind: "openai", model: "m" }, "needs a preset"],
  [{ kind: "openai", model: "m", preset: "deepsek" }, "one of deepseek"],
  [{ kind: "openai", model: "m", url: "https://me:secret@example.com" }, "key_env"],
  [{ kind: "openai", model: "m", preset: "openai", options: { messages: [] } }, "cannot be set here"],
  [{ kind: "anthropic", model: "m", key_env: "sk-ant-123" }, "not the secret itself"],
  [{ kind: "codex-cli", model: "--yolo" }, "dash"],
  [{ kind: "a2a" }, "url_env"],
])("%j is refused with its mend", (settings, mend) => {
  expect(seatSettings.safeParse(settings).error?.issues[0].message).toContain(mend);
});

const env = {
  DEEPSEEK_API_KEY: "deepseek-secret",
  ANTHROPIC_API_KEY: "anthropic-secret",
  SHORT: "none",
  AGENT: "http://127.0.0.1:1/a2a/t-agentzero16chars/p-project?key=query%2Fsecret",
};

test.each([
  [{ kind: "openai", model: "m", url: "https://api.deepseek.com/" }, ["deepseek-secret"]],
  [{ kind: "openai", model: "m", url: "https://api.deepseek.com/v1/chat/completions" }, ["deepseek-secret"]],
  [{ kind: "openai", model: "m", preset: "DeepSeek" }, ["deepseek-secret"]],
  [{ kind: "openai", model: "m", url: "https://api.deepseek.com.example.com" }, []],
  [{ kind: "openai", model: "m", preset: "deepseek", url: "https://example.com" }, []],
  [{ kind: "openai", model: "m", preset: "lm-studio", key_env: "SHORT" }, []],
  [{ kind: "anthropic", model: "m" }, ["anthropic-secret"]],
  [{ kind: "anthropic", model: "m", url: "https://example.com" }, []],
  [{ kind: "a2a", url_env: "AGENT" }, ["agentzero16chars", "query%2Fsecret", "query/secret"]],
])("%j uses the secrets %j", (settings, secrets) => {
  expect(secretsOf(seatSettings.parse(settings), env)).toEqual(secrets);
});

test.each([
  [{ kind: "openai", url: "http://127.0.0.1:5000/v1" }, [], { local: true, constrained: false }],
  [{ kind: "openai", url: "http://127.0.0.1:5000/v1", model: "big:Cloud" }, [], { local: false }],
  [{ kind: "openai", url: "http://box.example/v1" }, [], { local: false }],
  [{ kind: "openai", url: "http://box.example/v1" }, ["box.example"], { local: true }],
  [{ kind: "openai", preset: "llama.cpp" }, [], { local: true, constrained: true }],
  [
    { kind: "openai", url: "http://localhost:1234/v1" },
    [],
    { local: false, caution: expect.stringContaining("LM Link") },
  ],
  [{ kind: "openai", url: "http://localhost:1234" }, [], { local: false }],
  [{ kind: "openai", preset: "lm-studio" }, ["127.0.0.1:1234"], { local: true }],
  [{ kind: "openai", preset: "openclaw" }, ["127.0.0.1"], { local: false, caution: expect.stringContaining("agent") }],
  [{ kind: "openai", url: "http://127.0.0.1:5000/v1", model: "openclaw/main" }, [], { local: false }],
  [{ kind: "anthropic" }, [], { local: false, destination: "api.anthropic.com" }],
  [{ kind: "ollama", url: "http://localhost:11434/" }, [], { local: true, queue: "http://127.0.0.1:11434" }],
  [{ kind: "ollama", url: "http://[::1]:11434/v1" }, [], { local: true, queue: "http://127.0.0.1:11434" }],
  [{ kind: "ollama", model: "gpt-oss:120b-cloud" }, [], { local: false, constrained: false }],
  [{ kind: "ollama", cloud: true }, [], { local: false }],
])("%j, trusting %j, is %j", async (settings, trustedHosts, traits) => {
  expect((await seatFrom({ model: "m", ...settings }, { trustedHosts })).traits).toMatchObject(traits);
});

test("a relay seat hands every call to the operator", async () => {
  const seat = await seatFrom({ kind: "relay" });
  expect(seat.traits.local).toBe(false);
  expect(await seat.ask()).toMatchObject({ ok: false, cause: "needs_relay" });
});
