import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { keysPath, readJoined } from "../../../sidecar/config/keys.js";
import { parseConfig } from "../../../sidecar/config/load.js";
import { connectPipe, signInForGood } from "../../../sidecar/doors/open-webui/join.js";
import { serveOnLoopback } from "../../stand-ins/loopback.js";

const config = parseConfig(
  "seats: { a: { kind: relay }, b: { kind: relay } }\ntables: { t: { seats: [a, b] } }",
  "file",
);
const sidecar = { url: "http://127.0.0.1:8787", token: "a-token" };

/** Open WebUI as if in a container, from which the sidecar is found under this name alone. It calls nobody. */
async function contained(hostName: string) {
  const valves = { sidecar_url: "" };
  const webui = await serveOnLoopback(async (request, response) => {
    const body = request.method === "POST" ? await json(request) : undefined;
    if (request.url?.endsWith("/valves/update")) Object.assign(valves, body);
    if (request.url?.endsWith("/api_key")) response.statusCode = 403;
    const reaches = valves.sidecar_url.includes(hostName);
    const answers: Record<string, object> = {
      "/api/v1/auths/signin": { role: "admin", token: "a-session", expires_at: 1_900_000_000 },
      "/api/v1/auths/": { role: "admin" },
      "/api/version": { version: "0.12.4" },
      "/api/models/base": { data: [{ id: reaches ? "round_table._mentor" : "round_table.round-table" }] },
    };
    response.end(JSON.stringify(answers[request.url ?? ""] ?? { is_active: true, meta: {}, params: {} }));
  });
  const home = mkdtempSync(join(tmpdir(), "roundtable-"));
  onTestFinished(() => webui.close().then(() => rmSync(home, { recursive: true })));
  const login = { email: "me@example.com", password: "my-password" };
  return { home, valves, ...(await signInForGood(home, { url: `${webui.url}/`, login })) };
}

it("finds and remembers the name by which a container reaches the sidecar, and keeps no password", async () => {
  const { home, valves, joined, notice } = await contained("host.docker.internal");
  expect(await connectPipe(home, joined, sidecar, config)).toBeUndefined();
  expect(valves.sidecar_url).toBe("http://host.docker.internal:8787");
  expect(readJoined(home)).toMatchObject({ key: "a-session", sidecar_url: valves.sidecar_url });
  expect(notice).toContain("March 2030");
  expect(readFileSync(keysPath(home), "utf8")).not.toContain("my-password");
});

it("says what to change when no name reaches it", async () => {
  const { home, joined } = await contained("no name");
  expect(await connectPipe(home, joined, sidecar, config)).toMatch(/host-gateway.*join --host 0\.0\.0\.0/s);
});
