import { startPrivateWebui } from "../../../sidecar/stack/private-webui.js";
import { sayToStderr } from "../../../sidecar/stack/progress.js";

/**
 * A real Open WebUI with an administrator and no pipe, whose data is in `home`. Call it again with the same home and
 * port to restart it. `settings` are Open WebUI's own environment variables.
 */
export async function startOpenWebui(options: { home: string; port?: number; settings?: Record<string, string> }) {
  const settings = { ENABLE_PERSISTENT_CONFIG: "false", ...options.settings };
  return startPrivateWebui({ home: options.home, port: options.port ?? 0, settings }, sayToStderr);
}
