import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "../../../base/decode.js";
import { Refusal } from "../../../base/refusal.js";
import { createFile } from "../../../base/replace-file.js";

const tokenPath = (home: string): string => join(home, "keys", "token");

/** The token that the home already has, if any. */
export function knownToken(home: string, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const path = tokenPath(home);
  return env.ROUNDTABLE_TOKEN?.trim() || (existsSync(path) ? decodeText(readFileSync(path)).trim() : undefined);
}

/** The sidecar's token: ROUNDTABLE_TOKEN, or else the home's own, which is made at first use. */
export function readToken(home: string, env: NodeJS.ProcessEnv = process.env): string {
  const path = tokenPath(home);
  if (knownToken(home, env) === undefined) createFile(path, `${randomBytes(32).toString("base64url")}\n`);
  const token = knownToken(home, env) ?? "";
  if (/^[\x21-\x7e]+$/.test(token)) return token;
  throw new Refusal(
    "invalid",
    `The token must be printable ASCII with no spaces. Mend ROUNDTABLE_TOKEN, or delete ${path}.`,
  );
}

/** Good for the mentor's route alone. It changes with the main token and tells nothing of it. */
export const mentorToken = (token: string): string => createHmac("sha256", token).update("mentor").digest("base64url");

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

export const sameSecret = (given: string, expected: string): boolean =>
  timingSafeEqual(digest(given), digest(expected));
