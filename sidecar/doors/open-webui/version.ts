import { z } from "zod";
import { Refusal } from "../../../base/refusal.js";
import type { Admin } from "./admin.js";

/** The first versions that give a function the user's own words: those typed in a chat, and those sent to the API. */
const FOR_CHATS = "0.9.0";
const FOR_API = "0.12.0";

/** Refuses an Open WebUI in which the pipe cannot work, and gives a warning for one in which only chats do. */
export async function checkVersion(admin: Admin): Promise<string | undefined> {
  const { version = FOR_API } = (await admin.find("/api/version", z.object({ version: z.string() }))) ?? {};
  const isBefore = (needed: string): boolean => version.localeCompare(needed, "en", { numeric: true }) < 0;
  if (isBefore(FOR_CHATS)) {
    throw new Refusal(
      "invalid",
      `Open WebUI is version ${version}, and Round Table needs ${FOR_CHATS} or later. Update it.`,
    );
  }
  if (!isBefore(FOR_API)) return undefined;
  return `Open WebUI is version ${version}. Chats work, but a program that asks through its API needs ${FOR_API} or later.`;
}
