import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { readLimit, readResetTime } from "../../../sidecar/adapters/seats/reset-time.js";

function wakes(text: string, now: string, zone = "UTC"): string | undefined {
  const time = readResetTime(text, Date.parse(now), zone);
  return time === undefined ? undefined : new Date(time).toISOString().replace(":00.000", "");
}

/** A Wednesday. */
const NOW = "2026-09-16T09:00Z";
const CODEX = "You’ve hit your usage limit. Upgrade to Pro (https://example.com/pro)";

test.each([
  ["You've hit your session limit · resets 12:50pm (Europe/Paris)", "2026-09-16T10:50Z"],
  ["You've hit your weekly limit · resets Mon 12:00am", "2026-09-21T00:00Z"],
  ["You've hit your weekly limit · resets Wed 8am", "2026-09-23T08:00Z"],
  ["You've hit your Opus limit · resets 3:45pm", "2026-09-16T15:45Z"],
  ["You've hit your limit · resets 4pm (Europe/Berlin)", "2026-09-16T14:00Z"],
  ["You've hit your limit · resets Oct 30, 3pm (Asia/Seoul)", "2026-10-30T06:00Z"],
  ["You've hit your limit · resets Oct 30 at 3:30pm", "2026-10-30T15:30Z"],
  ["You're out of extra usage · resets Oct 20", "2026-10-20T00:00Z"],
  ["Weekly limit reached · resets 10am (Asia/Seoul)", "2026-09-17T01:00Z"],
  ["Weekly limit reached ∙ resets 10am (America/Argentina/Buenos_Aires)", "2026-09-16T13:00Z"],
  ["Claude usage limit reached. Your limit will reset at 12am.", "2026-09-17T00:00Z"],
  ["Claude AI usage limit reached|1760000400", "2025-10-09T09:00Z"],
  [`${CODEX}. Try again at 3:14 PM.`, "2026-09-16T15:14Z"],
  [`${CODEX} or try again at 3:14\u202fPM.`, "2026-09-16T15:14Z"],
  [`${CODEX} or try again at Sep 17th, 2026 4:37 PM.`, "2026-09-17T16:37Z"],
  [`${CODEX} or try again in 2 hours 5 minutes.`, "2026-09-16T11:05Z"],
  [`${CODEX} or try again in 3 days 1 hour 5 minutes. Plans last 30 days.`, "2026-09-19T10:05Z"],
  ["5-hour limit reached - resets 2:00 PM", "2026-09-16T14:00Z"],
  ["You are out of free messages until 1 PM", "2026-09-16T13:00Z"],
  ["You are out of free messages until tomorrow at 10:30", "2026-09-17T10:30Z"],
  ["You've hit the Free plan limit for GPT-5. Your limit resets in 5 hours.", "2026-09-16T14:00Z"],
  ["You've hit the Free plan limit for GPT-5. Wait until your limit resets after 11:20 AM.", "2026-09-16T11:20Z"],
  [`${CODEX}. Try again later.`, undefined],
  ["Credit balance is too low", undefined],
  ["Your workspace is out of credits.", undefined],
  ["You hit your spend cap", undefined],
  ["Quota exceeded.", undefined],
  ["You've reached our limit of messages per hour.", undefined],
  ["You've hit your limit for Claude messages", undefined],
  ["Usage limit reached", undefined],
  ["Need more usage?", undefined],
  ["Usage limit reached · resets Feb 31 at 25:61", undefined],
])("%s", (text, expected) => {
  expect(readLimit(text)).toBe("quota");
  expect(wakes(text, NOW)).toBe(expected);
});

test.each([
  ["Server is temporarily limiting requests (not your usage limit)", "throttled"],
  ["Request rejected (429)", "throttled"],
  ["Too many requests. You're making requests too quickly.", "throttled"],
  ["Rate limit reached for this model", "throttled"],
  ["Due to unexpected capacity constraints", "throttled"],
  ["Approaching 5-hour limit", undefined],
  ["Limit reached, continuing with extra usage", undefined],
  ["You've hit the Free plan limit for GPT-5. Responses will use another model until your limit resets.", undefined],
  ["Your message will exceed the length limit for this chat", undefined],
  ["Context limit reached", undefined],
  ["Not logged in · Please run /login", undefined],
])("%s is no quota", (text, expected) => {
  expect(readLimit(text)).toBe(expected);
});

test.each([
  ["past midnight", "resets 1am", "2026-09-16T23:30-07:00", "America/Los_Angeles", "2026-09-17T08:00Z"],
  ["where it is tomorrow already", "resets 9am (Pacific/Auckland)", "2026-09-16T20:00Z", "UTC", "2026-09-16T21:00Z"],
  ["a half-hour zone", "resets 12pm", NOW, "Asia/Kolkata", "2026-09-17T06:30Z"],
  ["the minute now running", "resets 9am", "2026-09-16T09:00:40Z", "UTC", "2026-09-16T09:00Z"],
  ["a minute just before midnight", "resets 11:59pm", "2026-09-17T00:00:10Z", "UTC", "2026-09-16T23:59Z"],
  ["the new year", "resets Jan 2, 3pm", "2026-12-30T12:00Z", "UTC", "2027-01-02T15:00Z"],
  ["clocks going forward", "resets 4am (Europe/Paris)", "2026-03-28T22:00Z", "UTC", "2026-03-29T02:00Z"],
  ["the second 2:30 of the night", "resets 2:30am", "2026-10-25T00:50Z", "Europe/Paris", "2026-10-25T01:30Z"],
  ["a stale date", "resets Sep 15", NOW, "UTC", undefined],
  ["a date late in the year just ended", "resets Dec 31, 3pm", "2027-01-01T02:00Z", "UTC", undefined],
])("reads a reset across %s", (_, text, now, zone, expected) => {
  expect(wakes(text, now, zone)).toBe(expected);
});

test("any time in the next hours, printed in any zone, is read back", () => {
  const zones = fc.constantFrom("UTC", "America/St_Johns", "Asia/Kathmandu", "Pacific/Kiritimati", "Europe/London");
  const minutes = fc.integer({ min: 29_400_000, max: 30_000_000 });
  fc.assert(
    fc.property(zones, minutes, fc.integer({ min: 1, max: 22 * 60 }), (zone, now, ahead) => {
      const reset = DateTime.fromMillis((now + ahead) * 60_000, { zone, locale: "en" });
      fc.pre(reset.getPossibleOffsets().length === 1);
      expect(readResetTime(`resets ${reset.toFormat("h:mma")} (${zone})`, now * 60_000)).toBe(reset.toMillis());
    }),
    { seed: 4, numRuns: 150 },
  );
});
