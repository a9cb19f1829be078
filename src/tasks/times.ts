import { now, parseDate } from "../platform/clock.ts";
import { plural } from "../platform/text.ts";
import type { Task } from "./task.ts";

/** A task that was written this recently may have another agent at work on it. */
export const RECENT_MINUTES = 30;

/** The present minute, as `2026-08-31T14:02Z`. */
export function timestamp(): string {
  return `${now().toISOString().slice(0, 16)}Z`;
}

/** Milliseconds of a date or a time in any spelling with one meaning. With no zone it is UTC. */
export function parseTime(text: string = ""): number | undefined {
  const date = parseDate(text);
  if (date === undefined) return undefined;
  const clock =
    /[t ](\d\d?):(\d\d)(:\d\d)?(?:[.,]\d+)? ?([ap]m)? ?(?:z|utc|gmt)?(?:([-+]\d\d):?(\d\d)?)?$/i
      .exec(text.trim());
  if (!clock) return text.includes(":") ? undefined : Date.parse(date);
  const [, hours, minutes, seconds = "", half, zone = "+00", zoneMinutes = "00"] = clock;
  const hour = half ? Number(hours) % 12 + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const time = Date.parse(
    `${date}T${String(hour).padStart(2, "0")}:${minutes}${seconds}${zone}:${zoneMinutes}`,
  );
  return Number.isNaN(time) ? undefined : time;
}

/** Undefined if the task has no time that can be read. Negative for a time in the future. */
export function minutesSinceUpdate({ fields }: Task): number | undefined {
  const time = parseTime(fields.updated_at);
  return time === undefined ? undefined : Math.floor((now().getTime() - time) / 60_000);
}

/** A clock that runs ahead makes a fresh write look as if it is still to come. */
export function isRecent(minutes: number | undefined): boolean {
  return minutes !== undefined && minutes < RECENT_MINUTES;
}

export function ago(minutes: number): string {
  if (minutes < 0) return "in the future";
  if (minutes < 120) return `${plural(minutes, "minute")} ago`;
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? `${hours} hours ago` : `${Math.floor(hours / 24)} days ago`;
}
