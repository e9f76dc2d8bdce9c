import { DateTime, IANAZone } from "luxon";

/** Limit notices are a line or two. Reading no further keeps the time linear whatever arrives. */
const NOTICE_LENGTH = 2000;
const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

const THROTTLED = [
  /request rejected \(429\)/,
  /rate limit|too many requests|requests too quickly/,
  /capacity constraints/,
];
const NOT_BLOCKING = /approaching|continuing with extra usage|will use another model/;
const NOT_A_QUOTA = /(length|context|token|size|rate|retry) limit/;
const QUOTA = [
  /you've (hit|reached) (your|the|our) [^.]{0,60}limit/, // "You've hit your session limit", "…the Free plan limit for"
  /limit (reached|will reset)/, // "5-hour limit reached", "Claude AI usage limit reached|1760000400"
  /out of (extra usage|free messages|credits)/,
  /credit balance is too low|spend cap|quota exceeded|exceeded your current quota|need more usage\?/,
];

function plain(text: string): string {
  return text.slice(0, NOTICE_LENGTH).replace(/[‘’]/g, "'").replace(/\s+/g, " ");
}

/**
 * Tells a spent allowance, which sleeps a seat, from throttling, which passes by itself.
 * Use it only on a failed turn's error or on a site's own notice: an answer may quote these words.
 */
export function readLimit(text: string): "quota" | "throttled" | undefined {
  const notice = plain(text).toLowerCase();
  if (notice.includes("not your usage limit")) return "throttled";
  if (NOT_BLOCKING.test(notice)) return undefined;
  if (QUOTA.some((pattern) => pattern.test(notice.replace(NOT_A_QUOTA, "")))) return "quota";
  return THROTTLED.some((pattern) => pattern.test(notice)) ? "throttled" : undefined;
}

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const UNIT_MS: Record<string, number> = { d: DAY_MS, h: 60 * MINUTE_MS, m: MINUTE_MS, s: 1000 };

const CUE = /\b(?:resets?|try again|until|available again)\b/gi;
const SPAN = /(\d{1,4}(?:\.\d{1,3})?) ?(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z])/gi;
const CLOCK = /\b(\d{1,2})(?::(\d\d))?(?::\d\d)? ?([ap])\.?m\b|\b(\d{1,2}):(\d\d)\b/i;
const DATE = new RegExp(`\\b(${MONTHS.join("|")})[a-z]{0,6}\\.? (\\d{1,2})(?:st|nd|rd|th)?\\b(?:,? (\\d{4})\\b)?`, "i");
const WEEKDAY = /\b(mon|tue|wed|thu|fri|sat|sun)(?:s|sday|nesday|rs|rsday|urday|day)?\b/i;

/**
 * When a limit notice says that the limit resets, in milliseconds since the epoch.
 * A zone named in the text wins over `zone`, which defaults to this machine's.
 */
export function readResetTime(text: string, now: number, zone?: string): number | undefined {
  const notice = plain(text);
  const stamp = /\|(\d{10})\b/.exec(notice);
  if (stamp) return Number(stamp[1]) * 1000;
  for (const cue of notice.matchAll(CUE)) {
    const phrase = notice.slice(cue.index + cue[0].length, cue.index + 100);
    const time = /^ (in|after) (about |less than )?[\d.]{1,8} ?[dhms]/i.test(phrase)
      ? afterSpan(phrase, now)
      : atCalendarTime(phrase, DateTime.fromMillis(now, { zone: zoneIn(phrase) ?? zone }));
    if (time !== undefined) return time;
  }
  return undefined;
}

function zoneIn(phrase: string): string | undefined {
  const name = /\(([\w/+-]{3,40})\)/.exec(phrase)?.[1] ?? /\bUTC\b/.exec(phrase)?.[0];
  return name !== undefined && IANAZone.isValidZone(name) ? name : undefined;
}

function afterSpan(phrase: string, now: number): number | undefined {
  const spans = [...(phrase.split(/\.(?!\d)/)[0] ?? "").matchAll(SPAN)];
  if (spans.length === 0) return undefined;
  return spans.reduce(
    (time, [, count, unit = ""]) => time + Number(count) * (UNIT_MS[unit.charAt(0).toLowerCase()] ?? 0),
    now,
  );
}

function clockIn(phrase: string): { hour: number; minute: number } | undefined {
  const [, hour12, minute12, half, hour24, minute24] = CLOCK.exec(phrase) ?? [];
  if (half) {
    const hour = (Number(hour12) % 12) + (half.toLowerCase() === "p" ? 12 : 0);
    return { hour, minute: Number(minute12 ?? 0) };
  }
  return hour24 ? { hour: Number(hour24), minute: Number(minute24) } : undefined;
}

/** Times are printed without seconds, so one that has only just passed is still this one, not tomorrow's. */
const JUST_PASSED_MS = 2 * MINUTE_MS;

function atCalendarTime(phrase: string, now: DateTime): number | undefined {
  const clock = clockIn(phrase);
  const days = daysIn(phrase, now) ?? (clock && [-1, 0, 1].map((days) => now.plus({ days })));
  const times = (days ?? [])
    .map(({ year, month, day }) => DateTime.fromObject({ year, month, day, ...clock }, { zone: now.zone }))
    .filter((time) => time.isValid)
    // When clocks go back an hour comes twice.
    .flatMap((time) => time.getPossibleOffsets().map((reading) => reading.toMillis()))
    .sort((first, second) => first - second);
  return times.find((time) => time > now.toMillis() - JUST_PASSED_MS);
}

/** The days that a phrase could mean. No limit lasts half a year, so a date that far off is one just passed. */
function daysIn(phrase: string, now: DateTime): DateTime[] | undefined {
  const [, monthName, day, year] = DATE.exec(phrase) ?? [];
  if (monthName) {
    const month = MONTHS.indexOf(monthName.toLowerCase()) + 1;
    const years = year ? [Number(year)] : [now.year, now.year + 1];
    const dates = years.map((year) => DateTime.fromObject({ year, month, day: Number(day) }));
    return dates.filter((date) => date.isValid && date < now.plus({ months: 6 }));
  }
  if (/\btomorrow\b/i.test(phrase)) return [now.plus({ days: 1 })];
  const weekday = WEEKDAYS.indexOf(WEEKDAY.exec(phrase)?.[1]?.toLowerCase() ?? "") + 1;
  if (weekday === 0) return undefined;
  const ahead = (weekday - now.weekday + 7) % 7;
  return [now.plus({ days: ahead }), now.plus({ days: ahead + 7 })];
}
