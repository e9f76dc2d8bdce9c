import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { noticedFailure } from "../../../../sidecar/adapters/seats/browser/notices.js";
import { loadSite } from "../../../../sidecar/adapters/seats/browser/site.js";

const NO_HOME = join(tmpdir(), "roundtable-no-such-home");

test.each([
  ["claude", ["5-hour limit reached - resets 3pm"], "quota"],
  ["claude", ["You are out of free messages until 4 AM"], "quota"],
  ["claude", ["Need more usage?"], "quota"],
  ["claude", ["Approaching 5-hour limit"], undefined],
  ["claude", ["5-hour limit reached", "Continuing with extra usage"], undefined],
  ["claude", ["Due to unexpected capacity constraints, Claude is unable to respond"], "provider_error"],
  ["claude", ["Upgrade to Pro"], undefined],
  ["chatgpt", ["You’ve hit the Free plan limit for GPT-5."], "quota"],
  ["chatgpt", ["You’ve hit the Free plan limit for GPT-5.", "Responses will use another model until 5 PM."], undefined],
  ["chatgpt", ["Something went wrong"], "provider_error"],
])("%s showing %j means %s", (site, lines, cause) => {
  expect(noticedFailure(loadSite(NO_HOME, site), lines, 0)?.cause).toBe(cause);
});
