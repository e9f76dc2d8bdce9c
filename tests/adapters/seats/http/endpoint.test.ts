import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { startModelServer } from "../../../stand-ins/model-server.js";
import { seatFrom } from "../../../stand-ins/seat-harness.js";

test("an outside host is reached through the environment's proxy", async () => {
  const server = await startModelServer();
  const asked: unknown[] = [];
  // Whatever host is asked for, the tunnel ends at the stand-in.
  const proxy = createServer().on("connect", (request, socket) => {
    asked.push(request.url);
    socket.write("HTTP/1.1 200 Connection Established\r\n\r\n");
    socket.pipe(connect(Number(new URL(server.url).port), "127.0.0.1")).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().then(() => void proxy.close()));
  const env = { HTTP_PROXY: `127.0.0.1:${(proxy.address() as AddressInfo).port}` };
  const seat = await seatFrom({ kind: "openai", model: "m", url: "http://models.invalid/v1" }, { env });
  expect(await seat.ask()).toMatchObject({ ok: true });
  expect(asked).toEqual(["models.invalid:80"]);
});

test("a first token that takes ten minutes is no error, where fetch's default gives up", async () => {
  const { request, Agent } = await import("undici");
  // undici's own clock, which it provides for tests, drives its time-outs.
  const { default: clock } = await import("undici/lib/util/timers.js");
  const server = await startModelServer();
  onTestFinished(() => server.close());
  let release = (_: string) => {};
  const held = new Promise<string>((resolve) => {
    release = resolve;
  });
  server.script = () => held;
  const body = JSON.stringify({ model: "m", messages: [] });
  const usual = request(`${server.url}/api/chat`, { method: "POST", body, dispatcher: new Agent() }).catch(
    (error) => error,
  );
  const patient = (await seatFrom(server.seat("ollama"))).ask();
  await server.waitForCalls(2);
  for (let minute = 0; minute < 11; minute++) clock.tick(60_000);
  expect(await usual).toMatchObject({ code: "UND_ERR_HEADERS_TIMEOUT" });
  release("At last.");
  expect(await patient).toMatchObject({ text: "At last." });
});
