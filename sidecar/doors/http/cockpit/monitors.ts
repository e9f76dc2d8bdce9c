import { messageOf } from "../../../../base/refusal.js";
import { seatEnvironment } from "../../../app/seats.js";
import type { Services } from "../../../app/services.js";

/** Shows each seat that has `monitor: true` in a window of its own when it is called. A round never waits for that. */
export function showMonitors(services: Services, linkTo: (page: string) => string): void {
  const windows = new Map<string, Promise<{ close(): Promise<void> } | undefined>>();
  const warned = new Set<string>();

  async function open(round: string, key: string): Promise<{ close(): Promise<void> }> {
    const { openMonitor } = await import("../../../adapters/seats/browser/monitor.js");
    return openMonitor(linkTo(`#/rounds/${round}/monitor/${key}`), seatEnvironment(key, services));
  }

  services.onCall((round, { key, monitor }) => {
    if (!monitor) return;
    const after = Promise.resolve(windows.get(key)).then((before) =>
      open(round, key).catch((error: unknown) => {
        if (!warned.has(key)) services.warn(`The monitor window of ${key} did not open. ${messageOf(error)}`);
        warned.add(key);
        return before;
      }),
    );
    windows.set(key, after);
  });
  services.onClose(async () => {
    await Promise.all([...windows.values()].map(async (window) => (await window)?.close()));
  });
}
