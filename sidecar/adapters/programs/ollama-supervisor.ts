// A process of its own, started by private-ollama.ts. It runs Ollama for as long as any command is connected to it.
// The system closes a command's connection however that command ends, so nothing is left behind.
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { messageOf } from "../../../base/refusal.js";
import { serveOllama } from "./ollama-program.js";
import type { ServerProcess } from "./server-process.js";

const RESTARTS = 5;

const [program = "", url = "", address = ""] = process.argv.slice(2);
const holders = new Set<Socket>();
const door = createServer({ allowHalfOpen: true }, admit);
let ollama: ServerProcess | undefined;
let stopping = false;

function admit(socket: Socket): void {
  socket.on("error", () => {}).resume();
  if (stopping) return;
  holders.add(socket);
  socket.write("held\n");
  const letGo = (): void => {
    holders.delete(socket);
    // The last holder's connection closes with this process, which tells it that Ollama has gone.
    if (isNeeded()) socket.end();
    else void stop();
  };
  socket.once("end", letGo).once("close", letGo);
}

/** The command that started this process holds it too, until it has connected like any other. */
const isNeeded = (): boolean => holders.size > 0 || process.connected;

async function stop(): Promise<void> {
  stopping = true;
  await ollama?.stop();
  door.close();
  process.exit();
}

process.on("disconnect", () => isNeeded() || stop());
try {
  ollama = await serveOllama(program, url);
  if (process.platform !== "win32") rmSync(address, { force: true });
  await once(door.listen(address), "listening");
  if (isNeeded()) process.send?.({});
  for (let restarts = 0; restarts < RESTARTS && isNeeded(); restarts++) {
    await ollama.ended;
    if (!stopping) ollama = await serveOllama(program, url);
  }
  if (isNeeded()) await ollama.ended;
} catch (error) {
  if (process.connected) await new Promise((resolve) => process.send?.({ trouble: messageOf(error) }, resolve));
}
await stop();
