import type { Seat, SeatEnvironment } from "../../clerk/ports/seat.js";
import type { SeatSettings } from "../../config/seats.js";

export { secretsOf } from "./secrets.js";

/** Contacts nobody. A missing key or program is a problem for `inspect` and a failed call, never a throw. */
export async function createSeat(settings: SeatSettings, environment: SeatEnvironment): Promise<Seat> {
  switch (settings.kind) {
    case "ollama":
      return (await import("./api/ollama.js")).createOllamaSeat(settings, environment);
    case "openai":
      return (await import("./api/openai.js")).createOpenaiSeat(settings, environment);
    case "anthropic":
      return (await import("./api/anthropic.js")).createAnthropicSeat(settings, environment);
    case "browser":
      return (await import("./browser/seat.js")).createBrowserSeat(settings, environment);
    case "relay":
      return (await import("./relay.js")).createRelaySeat(settings);
    case "claude-cli":
      return (await import("./program/claude.js")).createClaudeSeat(settings, environment);
    case "codex-cli":
      return (await import("./program/codex.js")).createCodexSeat(settings, environment);
    case "a2a":
      return (await import("./agent/a2a.js")).createA2aSeat(settings, environment);
    case "elizaos":
      return (await import("./agent/elizaos.js")).createElizaosSeat(settings, environment);
  }
}
