import { z } from "zod";
import { commonSettings, httpUrl } from "./common.js";

export const browserSettings = z.strictObject({
  kind: z.literal("browser"),
  /** The name of a site description: a shipped one, or one in the home's `profiles/sites/`. */
  site: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[a-z0-9][a-z0-9_-]*$/, 'must be the name of a site, such as "chatgpt", "claude" or "gemini"'),
  /** The browser's program file. Absent: the installed Chrome, Edge or Chromium. */
  executable: z.string().min(1).optional(),
  /** The debugging address of a browser that the user started. Absent: the seat starts its own. */
  attach: httpUrl.optional(),
  /** How long a sign-in, a challenge or a choice between answers may wait for the operator. */
  operator_wait_seconds: z.number().min(0).max(3600).optional(),
  ...commonSettings,
  /** Pictures are pasted into the chat. Off unless asked for, since a site counts uploads against its plan. */
  vision: z.boolean().optional(),
});

export type BrowserSettings = z.infer<typeof browserSettings>;
