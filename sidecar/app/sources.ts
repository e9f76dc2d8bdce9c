import { Refusal } from "../../base/refusal.js";
import type { Sources } from "../clerk/ports/sources.js";
import type { Config } from "../config/schema.js";

/** The readers are loaded by the first round that has a source, since most have none. */
export function sourcesOf({ web }: Config, env: NodeJS.ProcessEnv): Sources {
  return {
    readFile: async (name, bytes) => (await import("../adapters/documents/read.js")).readAttachment(name, bytes),
    readPage: async (url, isOperator) =>
      (await import("../adapters/web/page.js")).readPage(url, { allowHosts: (isOperator && web?.allow_hosts) || [] }),
    async search(query) {
      if (!web?.search) throw new Refusal("invalid", "No search service is set up. Set web.search in roundtable.yaml.");
      return (await import("../adapters/web/search.js")).search(web.search, query, env);
    },
  };
}
