// The pages of an SQLite file, as https://www.sqlite.org/fileformat.html describes them.
import { isFile } from "./files.ts";

const MAGIC = "SQLite format 3\0";
const LOG_HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
const UTF8 = 1;

/** True if the file starts as an SQLite database does. */
export function isSqlite(path: string): boolean {
  const file = Deno.openSync(path);
  try {
    return new TextDecoder().decode(readAt(file, 0, MAGIC.length)) === MAGIC;
  } finally {
    file.close();
  }
}

/** Reads the pages that are asked for and no others. It takes no lock, and writes nothing. */
export class SqlitePages {
  /** The bytes of a page that hold data. */
  readonly usable: number;
  readonly #size: number;
  readonly #file: Deno.FsFile;
  readonly #log: Deno.FsFile | undefined;
  /** Page to the place of its last committed copy in the write-ahead log. */
  readonly #logged = new Map<number, number>();

  constructor(path: string) {
    this.#file = Deno.openSync(path);
    try {
      const header = viewOf(readAt(this.#file, 0, 100));
      this.#size = header.getUint16(16) === 1 ? 65536 : header.getUint16(16);
      this.usable = this.#size - header.getUint8(20);
      if (this.usable < 480 || header.getUint32(56) > UTF8) {
        throw new RangeError("not an SQLite database in UTF-8");
      }
      this.#log = isFile(`${path}-wal`) ? Deno.openSync(`${path}-wal`) : undefined;
      if (this.#log) this.#indexLog(this.#log);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** A page by its number, from 1. One that the file does not have is a RangeError. */
  read(number: number): Uint8Array {
    const logged = this.#logged.get(number);
    const bytes = logged !== undefined
      ? readAt(this.#log!, logged, this.#size)
      : readAt(this.#file, (number - 1) * this.#size, number > 0 ? this.#size : 0);
    if (bytes.length < this.#size) throw new RangeError(`page ${number} is missing`);
    return bytes;
  }

  close(): void {
    this.#file.close();
    this.#log?.close();
  }

  /** Goes by the frames' salts and commit marks: a checksum would take every table's pages. */
  #indexLog(log: Deno.FsFile): void {
    const header = readAt(log, 0, LOG_HEADER_BYTES);
    if (header.length < LOG_HEADER_BYTES) return;
    const salt = viewOf(header).getBigUint64(16);
    const step = FRAME_HEADER_BYTES + this.#size;
    const end = log.seekSync(0, Deno.SeekMode.End);
    const open = new Map<number, number>();
    for (let at = LOG_HEADER_BYTES; at + step <= end; at += step) {
      const frame = viewOf(readAt(log, at, FRAME_HEADER_BYTES));
      if (frame.getBigUint64(8) !== salt) break;
      open.set(frame.getUint32(0), at + FRAME_HEADER_BYTES);
      if (frame.getUint32(4) === 0) continue;
      for (const [page, place] of open) this.#logged.set(page, place);
      open.clear();
    }
  }
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

function readAt(file: Deno.FsFile, position: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let size = 0;
  if (length > 0) file.seekSync(position, Deno.SeekMode.Start);
  while (size < length) {
    const read = file.readSync(bytes.subarray(size));
    if (!read) break;
    size += read;
  }
  return bytes.subarray(0, size);
}
