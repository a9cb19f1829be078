// The values in one row of an SQLite table, and the names of its columns.
import { viewOf } from "./sqlite_pages.ts";

const INTEGER_BYTES = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0];
const FLOAT = 7;
const decoder = new TextDecoder();

/** The number at `at`, and the place after it. */
export function varint(bytes: Uint8Array, at: number): { value: number; next: number } {
  let value = 0;
  for (let count = 1; at < bytes.length; count++) {
    const byte = bytes[at++];
    value = count === 9 ? value * 256 + byte : value * 128 + (byte & 0x7f);
    if (byte < 0x80 || count === 9) return { value, next: at };
  }
  throw new RangeError("a row is cut off");
}

/** The first `count` values, or as many as `payload` holds whole. A blob is null. */
export function recordValues(payload: Uint8Array, count: number): unknown[] {
  const header = varint(payload, 0);
  const values: unknown[] = [];
  let at = header.value;
  for (let next = header.next; next < header.value && values.length < count;) {
    const type = varint(payload, next);
    const size = INTEGER_BYTES[type.value] ?? Math.floor((type.value - 12) / 2);
    if (at + size > payload.length) break;
    values.push(valueOf(type.value, payload.subarray(at, at + size)));
    at += size;
    next = type.next;
  }
  return values;
}

function valueOf(type: number, bytes: Uint8Array): unknown {
  if (type >= 12) return type % 2 === 1 ? decoder.decode(bytes) : null;
  if (type === FLOAT) return viewOf(bytes).getFloat64(0);
  if (bytes.length === 0) return type === 0 ? null : type - 8;
  return bytes.reduce((sum, byte) => sum * 256 + byte, bytes[0] < 0x80 ? 0 : -1);
}

/** The columns that a CREATE TABLE statement names, in order. */
export function columnNames(statement: string): string[] {
  let list = statement.slice(statement.indexOf("(") + 1, statement.lastIndexOf(")"))
    .replace(/'[^']*'|--.*/g, "");
  while (/\([^()]*\)/.test(list)) list = list.replace(/\([^()]*\)/g, "");
  return list.split(",").map((column) => column.trim().split(/\s/)[0])
    .filter((word) => !/^(?:CONSTRAINT|PRIMARY|UNIQUE|CHECK|FOREIGN)$/i.test(word))
    .map((word) => word.replace(/^["`[]|["`\]]$/g, ""));
}
