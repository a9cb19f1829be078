// Parsers for the values of flags.
import { parseDate } from "../platform/clock.ts";
import { InvalidArgumentError } from "./_command.ts";

/** Parses a flag's value: trimmed, and not empty. */
export function filledText(value: string): string {
  if (value.trim() !== "") return value.trim();
  throw new InvalidArgumentError("Expected some text.");
}

/** 0 or more, in plain digits: `1,5` and `1,500` are refused, since either has two readings. */
export function amount(value: string): number {
  if (/^(?:\d{1,15}(?:\.\d*)?|\.\d+)$/.test(value.trim())) return Number(value);
  throw new InvalidArgumentError("Expected a number of 0 or more, such as 12 or 1.5.");
}

/** Parses a flag's value: a whole number, which may be 0. */
export function wholeAmount(value: string): number {
  if (/^\d{1,15}$/.test(value.trim())) return Number(value);
  throw new InvalidArgumentError("Expected a whole number of 0 or more.");
}

/** As `YYYY-MM-DD`. */
export function dateValue(value: string): string {
  const date = parseDate(value);
  if (date !== undefined) return date;
  throw new InvalidArgumentError("Expected a date as YYYY-MM-DD.");
}

/** A date, which means its start, or a date and time. Local time unless it names a zone. */
export function timeValue(value: string): Date {
  const [, day = value, hour = "0", rest = ":00", zone = ""] =
    /^(.+?)[T ] *(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) *(Z|[+-]\d\d:?\d\d)?$/i.exec(value.trim()) ??
      [];
  const time = new Date(`${parseDate(day)}T${hour.padStart(2, "0")}${rest}${zone.toUpperCase()}`);
  if (!day.includes(":") && !Number.isNaN(time.getTime())) return time;
  throw new InvalidArgumentError("Expected a time such as 2026-10-17T09:30 or 2026-10-17T09:30Z.");
}
