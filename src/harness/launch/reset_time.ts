// When a usage limit lifts, from the words in which a harness says so.

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MINUTE_MS = 60_000;
/** A time of day that is no further back than this has just passed, and does not mean tomorrow. */
const JUST_PASSED_MS = 30 * MINUTE_MS;

type Parts = Partial<Record<string, string>>;

/**
 * The moment, in milliseconds, that the first fitting pattern finds in `text`. Its named groups are
 * `epoch` in seconds; or a span in `days`, `hours`, `minutes` and `seconds`; or a local time in
 * `hour`, `minute` and `half` (am or pm), with `day`, `month` and `year` where it is not the next.
 */
export function resetTime(
  patterns: readonly string[],
  text: string,
  now: number = Date.now(),
): number | undefined {
  for (const pattern of patterns) {
    for (const { groups = {} } of text.matchAll(new RegExp(pattern, "gi"))) {
      const time = timeOf(groups, now);
      if (time !== undefined && !Number.isNaN(new Date(time).getTime())) return time;
    }
  }
  return undefined;
}

function timeOf(parts: Parts, now: number): number | undefined {
  if (parts.epoch) return Number(parts.epoch) * 1000;
  if (parts.hour) return localTime(parts, now);
  const { days, hours, minutes, seconds } = parts;
  if (!days && !hours && !minutes && !seconds) return undefined;
  const inHours = Number(days ?? 0) * 24 + Number(hours ?? 0);
  return now + (inHours * 60 + Number(minutes ?? 0)) * MINUTE_MS + Number(seconds ?? 0) * 1000;
}

/** The end of the minute that is named, since its seconds are left out. */
function localTime({ year, month, day, hour, minute, half }: Parts, now: number): number {
  const date = new Date(now);
  if (month && day) {
    const index = MONTHS.indexOf(month.slice(0, 3).toLowerCase());
    date.setFullYear(Number(year ?? date.getFullYear()), index < 0 ? NaN : index, Number(day));
  }
  const hours = half ? Number(hour) % 12 + (/^p/i.test(half) ? 12 : 0) : Number(hour);
  const setClock = (): number => date.setHours(hours, Number(minute ?? 0), 0, 0);
  if (setClock() < now - JUST_PASSED_MS && !year) {
    if (day) date.setFullYear(date.getFullYear() + 1);
    else date.setDate(date.getDate() + 1);
  }
  return setClock() + MINUTE_MS;
}
