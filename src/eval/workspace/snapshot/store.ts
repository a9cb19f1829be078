// The bytes of every snapshot of one command, each distinct piece once, in one file.
import { sha256 } from "../../../platform/hash.ts";

/** A file is read in pieces of this size, so that a large one costs no memory. */
export const PART_BYTES = 1024 * 1024;

/** A piece of a file: in the store at `offset`, or in memory. */
export type Part = { hash: string; size: number } & ({ offset: number } | { bytes: Uint8Array });

/** A piece that takes no room in the store, and goes when its tree does. */
export function partInMemory(bytes: Uint8Array): Part {
  return { hash: sha256(bytes), size: bytes.length, bytes: bytes.slice() };
}

export class Store {
  readonly #file: Deno.FsFile;
  readonly #parts = new Map<string, Part>();
  readonly #buffer = new Uint8Array(PART_BYTES);
  #size = 0;

  /** `file` is empty, and open to read and write. The caller closes it. */
  constructor(file: Deno.FsFile) {
    this.#file = file;
  }

  get size(): number {
    return this.#size;
  }

  put(bytes: Uint8Array): Part {
    const hash = sha256(bytes);
    const known = this.#parts.get(hash);
    if (known) return known;
    const part = { hash, size: bytes.length, offset: this.#size };
    this.#file.seekSync(part.offset, Deno.SeekMode.Start);
    writeAll(this.#file, bytes);
    this.#size += part.size;
    this.#parts.set(hash, part);
    return part;
  }

  /** The result holds until the next call. */
  get(part: Part): Uint8Array {
    if ("bytes" in part) return part.bytes;
    this.#file.seekSync(part.offset, Deno.SeekMode.Start);
    return readUpTo(this.#file, this.#buffer.subarray(0, part.size));
  }
}

export function writeAll(file: Deno.FsFile, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
}

/** Fills `buffer`, and returns the part of it that the file had bytes for. */
export function readUpTo(file: Deno.FsFile, buffer: Uint8Array): Uint8Array {
  let done = 0;
  while (done < buffer.length) {
    const size = file.readSync(buffer.subarray(done));
    if (size === null) break;
    done += size;
  }
  return buffer.subarray(0, done);
}
