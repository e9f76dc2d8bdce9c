import { existsSync } from "node:fs";
import { shippedPath } from "./paths.js";

/** A command as this user would type it: a checkout that npm runs has no `roundtable` on its PATH. */
export function typed(args: string): string {
  const inCheckout = process.env.npm_lifecycle_event !== undefined && existsSync(shippedPath("scripts", "checkout.js"));
  return inCheckout ? `npm run -s roundtable -- ${args}` : `roundtable ${args}`;
}

/** A message in which each quoted command is as this user would type it. */
export const asTyped = (message: string): string => message.replaceAll('"roundtable ', () => `"${typed("")}`);
