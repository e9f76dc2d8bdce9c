import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";

/** Serves on a free loopback port, counting connections. Closing drops those still open. */
export async function serveOnLoopback(listener: RequestListener) {
  const http = createServer({ keepAliveTimeout: 60_000 }, listener);
  await once(http.listen({ host: "127.0.0.1", port: 0, backlog: 2048 }), "listening");
  const served = {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}`,
    connections: 0,
    async close() {
      const closed = new Promise((resolve) => http.close(resolve));
      http.closeAllConnections();
      await closed;
    },
  };
  http.on("connection", () => served.connections++);
  return served;
}
