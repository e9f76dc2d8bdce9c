import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../../base/refusal.js";
import { readAccount } from "../../adapters/programs/private-webui.js";
import type { Services } from "../../app/services.js";
import type { WebuiAccess } from "./admin.js";
import { updatePicker } from "./install.js";
import { pickerModels } from "./models.js";
import { usersWebui } from "./users-webui.js";

function knownWebui(home: string): WebuiAccess | undefined {
  const users = usersWebui(home);
  const own = users ? undefined : readAccount(home);
  return own ? { url: `http://127.0.0.1:${own.port}`, login: { email: own.email, password: own.password } } : users;
}

/** The pipe lists a new table by itself, but only a model record gives it its name and lets other users see it. */
export function keepPickerCurrent({ home, liveConfig, warn, onClose }: Services): void {
  let updating = Promise.resolve();
  liveConfig.onChange((now, before) => {
    if (isDeepStrictEqual(pickerModels(now), pickerModels(before))) return;
    updating = updating
      .then(async () => {
        const access = knownWebui(home);
        if (access) await updatePicker(access, liveConfig.current);
      })
      .catch((error: unknown) => warn(`Open WebUI was not told of the change to the tables. ${messageOf(error)}`));
  });
  onClose(() => updating);
}
