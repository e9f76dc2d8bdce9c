import { Refusal } from "../../../base/refusal.js";
import { readJoined } from "../../config/keys.js";
import type { WebuiAccess } from "./admin.js";
import { accessOf } from "./join.js";

/** The Open WebUI that the user runs, if their environment names one or they have joined one. */
export function usersWebui(home: string): WebuiAccess | undefined {
  const { WEBUI_URL: url, WEBUI_API_KEY: key, WEBUI_ADMIN_EMAIL: email, WEBUI_ADMIN_PASSWORD: password } = process.env;
  const joined = readJoined(home);
  if (!url) return joined && accessOf(joined);
  if (key) return { url, login: { key } };
  if (email && password) return { url, login: { email, password } };
  if (joined?.url === url.replace(/\/+$/, "")) return accessOf(joined);
  throw new Refusal(
    "invalid",
    "WEBUI_URL names your Open WebUI, but not how to sign in to it. Set WEBUI_ADMIN_EMAIL and WEBUI_ADMIN_PASSWORD, " +
      "or WEBUI_API_KEY. Or unset WEBUI_URL, and Round Table runs an Open WebUI of its own.",
  );
}
