import { toLf } from "./text.ts";

/** The last line that is not blank, trimmed. */
export function lastLine(text: string): string {
  const whole = toLf(text).trimEnd();
  return whole.slice(whole.lastIndexOf("\n") + 1).trim();
}

/** One line with no terminal codes, cut to `length`. */
export function brief(text: string, length: number = 400): string {
  const line = text.slice(0, length * 8).replace(/\p{Cc}\[[\d;]*m/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}
