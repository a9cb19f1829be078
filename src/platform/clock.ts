import { StoneError } from "./errors.ts";

const DAY_MS = 86_400_000;
const MONTHS =
  "january february march april may june july august september october november december"
    .split(" ");

/** Today as `YYYY-MM-DD` in local time, or `STONE_TODAY`. */
export function today(): string {
  const given = Deno.env.get("STONE_TODAY");
  if (!given) {
    const date = new Date();
    return isoDate(date.getFullYear(), date.getMonth() + 1, date.getDate())!;
  }
  const date = parseDate(given);
  if (date !== undefined) return date;
  throw new StoneError(`Cannot read STONE_TODAY: "${given}" is not a date`, {
    hint: "Write it as YYYY-MM-DD, or unset it",
  });
}

/** The present moment, moved to the day of `STONE_TODAY` if that is set. */
export function now(): Date {
  const date = new Date();
  if (Deno.env.get("STONE_TODAY")) {
    const [year, month, day] = today().split("-").map(Number);
    date.setFullYear(year, month - 1, day);
  }
  return date;
}

/**
 * Reads a date in any spelling that has one meaning (`2027-4-7`, `2027/04/07`, `7 April 2027`, a
 * timestamp) as `YYYY-MM-DD`. Undefined for `01/02/2027` and for a day that does not exist.
 */
export function parseDate(text: string): string | undefined {
  const value = text.trim().toLowerCase();
  const iso = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[t ]\s*\d\d?:\d\d.*)?$/.exec(value) ??
    /^(\d{4})(\d\d)(\d\d)$/.exec(value);
  if (iso) return isoDate(Number(iso[1]), Number(iso[2]), Number(iso[3]));
  const [, first, second, year] = (/^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/.exec(value) ?? []).map(
    Number,
  );
  if (year) {
    const dayFirst = isoDate(year, second, first);
    const monthFirst = isoDate(year, first, second);
    return dayFirst && monthFirst && dayFirst !== monthFirst ? undefined : dayFirst ?? monthFirst;
  }
  const named = (/^(?<day>\d\d?)[ -](?<month>[a-z]{3,})\.?,?[ -](?<year>\d{4})$/.exec(value) ??
    /^(?<month>[a-z]{3,})\.? (?<day>\d\d?),? (?<year>\d{4})$/.exec(value))?.groups;
  if (!named) return undefined;
  const month = MONTHS.findIndex((name) => name.startsWith(named.month)) + 1;
  return isoDate(Number(named.year), month, Number(named.day));
}

/** Moves a date on by whole months, clamped to the end of the month. */
export function addMonths(date: string, months: number): string {
  const [year, month, day] = date.split("-").map(Number);
  const last = new Date(Date.UTC(year, month + months, 0));
  return isoDate(last.getUTCFullYear(), last.getUTCMonth() + 1, Math.min(day, last.getUTCDate()))!;
}

/** Days from `from` to `to`; negative if `to` is earlier. */
export function daysBetween(from: string, to: string): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);
}

function isoDate(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const real = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 &&
    date.getUTCDate() === day;
  return real ? date.toISOString().slice(0, 10) : undefined;
}
