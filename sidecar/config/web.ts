import { z } from "zod";
import { httpUrl, variableName } from "./common.js";

const searchSettings = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("searxng"), url: httpUrl }),
  z.strictObject({ kind: z.literal("open-webui"), url: httpUrl, key_env: variableName }),
]);

export const webSettings = z.strictObject({
  search: searchSettings.optional(),
  /** Hosts that may be read although their addresses are not public. */
  allow_hosts: z
    .array(z.string().regex(/^[^\s/]+$/, 'must be "host" or "host:port", with no http:// or path'))
    .default([]),
});

export type SearchSettings = z.output<typeof searchSettings>;
