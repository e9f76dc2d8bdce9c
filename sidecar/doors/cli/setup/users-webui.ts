import { Refusal } from "../../../../base/refusal.js";
import type { WebuiAccess } from "../../open-webui/admin.js";

/** The Open WebUI that the user runs, if their environment names one. */
export function usersWebui(): WebuiAccess | undefined {
  const { WEBUI_URL: url, WEBUI_API_KEY: key, WEBUI_ADMIN_EMAIL: email, WEBUI_ADMIN_PASSWORD: password } = process.env;
  if (!url) return undefined;
  if (key) return { url, login: { key } };
  if (email && password) return { url, login: { email, password } };
  throw new Refusal(
    "invalid",
    "WEBUI_URL names your Open WebUI, but not how to sign in to it. Set WEBUI_ADMIN_EMAIL and WEBUI_ADMIN_PASSWORD, " +
      "or WEBUI_API_KEY. Or unset WEBUI_URL, and Round Table runs an Open WebUI of its own.",
  );
}
