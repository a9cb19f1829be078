// Reads named tables of an SQLite file. The oldest runtime has no SQLite, and the libraries that
// run on it load the whole file, secrets in other tables included, or miss its write-ahead log.
import type { Data } from "./data.ts";
import { SqlitePages, viewOf } from "./sqlite_pages.ts";
import { columnNames, recordValues, varint } from "./sqlite_record.ts";

const INTERIOR = 5;
const LEAF = 13;
const MAX_DEPTH = 20;

export interface SqliteTable {
  root: number;
  columns: string[];
}

interface Cell {
  rowid: number;
  page: Uint8Array;
  /** Where its payload starts in the page, and how long it is in all. */
  start: number;
  size: number;
}

/** A damaged file is a RangeError, from any method. */
export class SqliteReader {
  readonly #pages: SqlitePages;
  /** The interior pages, and the leaf that was read last. */
  readonly #kept = new Map<number, TreePage>();
  #lastLeaf = 0;

  /** A row of more than `maxRowBytes` is read only as far as its first page goes. */
  constructor(path: string, private readonly maxRowBytes: number) {
    this.#pages = new SqlitePages(path);
  }

  table(name: string): SqliteTable | undefined {
    const schema = { root: 1, columns: ["type", "name", "table", "root", "sql"] };
    for (const { row } of this.scan(schema)) {
      if (row.type !== "table" || row.name !== name) continue;
      return { root: Number(row.root), columns: columnNames(String(row.sql)) };
    }
  }

  /** Each row in the order of its rowid, with its columns as far as `last`. */
  *scan(table: SqliteTable, last?: string): Generator<{ rowid: number; row: Data }> {
    const count = last === undefined ? table.columns.length : table.columns.indexOf(last) + 1;
    for (const cell of this.#cells(table.root, new Set())) {
      yield { rowid: cell.rowid, row: this.#row(table, cell, count) };
    }
  }

  row(table: SqliteTable, rowid: number): Data | undefined {
    let page = this.#page(table.root);
    for (let depth = 0; depth < MAX_DEPTH; depth++) {
      if (page.cells) {
        const cell = page.cells.find((one) => one.rowid === rowid);
        return cell && this.#row(table, cell, table.columns.length);
      }
      page = this.#page(page.children.find(({ upTo }) => rowid <= upTo)!.page);
    }
    throw new RangeError("a table's pages form a loop");
  }

  close(): void {
    this.#pages.close();
  }

  *#cells(number: number, seen: Set<number>): Generator<Cell> {
    if (seen.has(number)) throw new RangeError("a table's pages form a loop");
    seen.add(number);
    const { cells = [], children } = this.#page(number);
    yield* cells;
    for (const child of children) yield* this.#cells(child.page, seen);
  }

  #page(number: number): TreePage {
    const page = this.#kept.get(number) ?? treePage(this.#pages.read(number), number);
    if (page.cells && number !== this.#lastLeaf) {
      this.#kept.delete(this.#lastLeaf);
      this.#lastLeaf = number;
    }
    this.#kept.set(number, page);
    return page;
  }

  #row({ columns }: SqliteTable, { page, start, size }: Cell, count: number): Data {
    const { usable } = this.#pages;
    const local = localBytes(size, usable);
    let values = recordValues(page.subarray(start, start + local), count);
    if (values.length < count && local < size && size <= this.maxRowBytes) {
      const payload = new Uint8Array(size);
      payload.set(page.subarray(start, start + local));
      let next = viewOf(page).getUint32(start + local);
      for (let at = local; at < size; at += usable - 4) {
        const more = this.#pages.read(next);
        payload.set(more.subarray(4, Math.min(usable, 4 + size - at)), at);
        next = viewOf(more).getUint32(0);
      }
      values = recordValues(payload, count);
    }
    return Object.fromEntries(values.map((value, index) => [columns[index], value]));
  }
}

/** A leaf has `cells`. An interior page has children, each for the rowids up to `upTo`. */
interface TreePage {
  cells?: Cell[];
  children: { page: number; upTo: number }[];
}

function treePage(page: Uint8Array, number: number): TreePage {
  const view = viewOf(page);
  const header = number === 1 ? 100 : 0;
  const type = page[header];
  if (type !== LEAF && type !== INTERIOR) throw new RangeError(`page ${number} is not a table's`);
  const pointers = header + (type === LEAF ? 8 : 12);
  const starts = Array.from(
    { length: view.getUint16(header + 3) },
    (_, index) => view.getUint16(pointers + 2 * index),
  );
  if (type === INTERIOR) {
    const left = starts.map((at) => ({
      page: view.getUint32(at),
      upTo: varint(page, at + 4).value,
    }));
    return { children: [...left, { page: view.getUint32(header + 8), upTo: Infinity }] };
  }
  const cells = starts.map((at) => {
    const size = varint(page, at);
    const rowid = varint(page, size.next);
    return { rowid: rowid.value, page, start: rowid.next, size: size.value };
  });
  return { cells, children: [] };
}

/** How much of a payload is on its leaf. The rest is on a chain of overflow pages. */
function localBytes(size: number, usable: number): number {
  const most = usable - 35;
  if (size <= most) return size;
  const least = Math.floor((usable - 12) * 32 / 255) - 23;
  const fitted = least + (size - least) % (usable - 4);
  return fitted <= most ? fitted : least;
}
