import { describe, expect, it } from "vitest";
import { createApp } from "../../../../sidecar/doors/http/app.js";
import { speaking } from "../../../stand-ins/table.js";
import { chatTable } from "../../../support/chat-table.js";

const ADMIN = { id: "1", email: "Ada@example.com", role: "admin" };

async function wire(...options: Parameters<typeof chatTable>) {
  const table = await chatTable(...options);
  const app = createApp(table.services, { token: "token" });
  const headers = { Authorization: "Bearer token" };
  function post(route: string, message: number, text: string, more = {}) {
    const ids = {
      chat: "chat",
      message: `m${message}`,
      reply: `r${message}`,
      parent: message > 1 ? `r${message - 1}` : null,
    };
    const turn = {
      version: 1,
      model: "main",
      user: ADMIN,
      ...ids,
      text,
      files: [],
      continued: false,
      skip_confirmation: false,
    };
    return app.request(`/api/chat/${route}`, { method: "POST", headers, body: JSON.stringify({ ...turn, ...more }) });
  }
  async function turn(message: number, text: string, more = {}) {
    const lines = (await (await post("turns", message, text, more)).text()).trim().split("\n\n");
    return lines.map((line) => JSON.parse(line.slice("data:".length)));
  }
  return { ...table, post, turn, models: async () => (await app.request("/api/chat/models", { headers })).json() };
}

describe("the pipe's routes", () => {
  it("list the tables, the default one first, and the mentor", async () => {
    const tables = { other: { name: "Pair", seats: ["ann", "bo"] }, main: { chair: "chair", seats: ["ann"] } };
    const { models } = await wire(speaking(), { config: { tables, default_table: "main" } });
    expect((await models()).models.map(({ id, name }) => [id, name])).toEqual([
      ["main", "Round Table"],
      ["other", "Round Table: Pair"],
      ["_mentor", "Round Table: mentor"],
    ]);
  });

  it("go on when the connection drops, and rejoin the turn when it is posted again", async () => {
    let release = () => {};
    const held = new Promise<string>((resolve) => (release = () => resolve("Late.")));
    const { post, turn, server } = await wire(speaking({ cy: { opening: () => held } }));
    await turn(1, "Which?");
    const stream = (await post("turns", 2, "go")).body!.pipeThrough(new TextDecoderStream());
    for await (const chunk of stream) if (/"view".*\| cy \| thinking \| opening \| \d+ s/.test(chunk)) break;

    const rejoined = turn(2, "go");
    release();
    expect((await rejoined).at(-1)).toMatchObject({ type: "reply", status: "All 4 agree" });
    expect(server.calls).toHaveLength(9);
  });

  it("send one status for each change, and link to the round's page", async () => {
    const { turn } = await wire(speaking({ chair: { minutes: { chunks: [..."Follow A."], chunkDelayMs: 10 } } }));
    const events = await turn(1, "Which?", { skip_confirmation: true });
    const statuses = events.filter(({ type }) => type === "status").map(({ text }) => text);
    expect(statuses.at(-1)).toBe("Minutes · chair speaking · ann, bo, cy done");
    expect(new Set(statuses).size).toBe(statuses.length);
    expect(events.at(-1).text).toMatch(/\[open this round's page\]\(http:\/\/127\.0\.0\.1\/#\/rounds\/\w+\)$/);
  });

  it("take the operators from the config where it names them, and can keep to the public view", async () => {
    const { turn } = await wire(speaking(), { config: { operators: ["ada@example.com"], private_in_chat: false } });
    const asked = async (user: object, more: object) => (await turn(1, "Why?", { user, ...more })).at(-1).text;
    expect(await asked({ ...ADMIN, role: "user" }, { model: "_mentor" })).toContain("This consultation will go to");
    expect(await asked({ ...ADMIN, id: "2", email: "bo@example.com" }, { model: "_mentor" })).toContain(
      "administrators only",
    );
    const confided = await asked(ADMIN, { text: "Why?\nchair only", files: [{ name: "a.txt", text: "marmalade" }] });
    expect(confided).toContain("Preflight");
    expect(confided).not.toContain("marmalade");
  });

  it("refuse a pipe of another version, and stop nothing for another user", async () => {
    const { post, turn, server } = await wire(speaking({ cy: { opening: { hang: true } } }));
    const refused = await post("turns", 1, "Which?", { version: 2 });
    expect([refused.status, (await refused.json()).error.message]).toEqual([
      400,
      expect.stringContaining("webui install"),
    ]);
    const running = turn(1, "Which?", { skip_confirmation: true });
    await server.waitForCalls(4);
    const stopped = async (more = {}) => (await (await post("stop", 1, "", more)).json()).text;
    expect(await stopped({ user: { id: "2", email: "", role: "user" } })).toBe("Stopped.");
    expect(await stopped()).toContain("to go on with the finished turns");
    expect((await running).at(-1).follow_ups[0]).toBe("go");
  });
});
