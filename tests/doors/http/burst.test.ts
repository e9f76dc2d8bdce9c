import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { burstOf } from "../../../sidecar/doors/http/burst.js";

async function listening(longestMs?: number) {
  const server = createServer((socket) => socket.destroy());
  const burst = burstOf(server, longestMs);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const knock = () => connect(server.address().port, "127.0.0.1").on("error", () => undefined);
  return { server, burst, knock };
}

it("holds a request until all who came with it are accepted, and holds none afterwards", async () => {
  const { server, burst, knock } = await listening(30_000);
  let accepted = 0;
  server.on("connection", () => accepted++);
  for (let client = 0; client < 50; client++) knock();
  await once(server, "connection");
  await burst();
  expect(accepted).toBe(50);
  expect(burst()).toBeUndefined();
});

it("lets a request go although connections keep coming", async () => {
  const { server, burst, knock } = await listening();
  server.on("connection", knock);
  for (let client = 0; client < 5; client++) knock();
  await once(server, "connection");
  await expect(burst()).resolves.toBeUndefined();
  server.off("connection", knock);
});
