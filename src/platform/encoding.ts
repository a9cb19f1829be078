import { fileError } from "./errors.ts";
import { lineAt } from "./text.ts";

export interface Encoding {
  charset: "utf-8" | "utf-16le" | "utf-16be";
  bom: boolean;
}

export const UTF8: Encoding = { charset: "utf-8", bom: false };

/** Text as it was saved: line ends untouched, byte-order mark moved into `encoding`. */
export interface SavedText {
  text: string;
  encoding: Encoding;
}

const utf8Decoder = new TextDecoder();
const utf8Encoder = new TextEncoder();

/** Decodes UTF-8 or UTF-16. Anything else is refused, since a guess would corrupt it on write. */
export function decodeText(bytes: Uint8Array, label: string): SavedText {
  const encoding = detectEncoding(bytes);
  const { charset } = encoding;
  const text = (charset === "utf-8" ? utf8Decoder : new TextDecoder(charset)).decode(bytes);
  // That character stands for bytes that make no sense, unless the file itself has it.
  const suspect = text.indexOf("\ufffd");
  if (suspect < 0 || isValid(bytes, charset)) return { text, encoding };
  throw fileError(
    label,
    lineAt(text, suspect),
    `The file is not valid ${charset.toUpperCase()}: it may be in a legacy encoding such as Windows-1252`,
    "Save it as UTF-8",
  );
}

function isValid(bytes: Uint8Array, charset: Encoding["charset"]): boolean {
  try {
    new TextDecoder(charset, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** The inverse of `decodeText`: given a file's encoding, it gives that file's bytes back. */
export function encodeText(text: string, { charset, bom }: Encoding = UTF8): Uint8Array {
  const whole = bom ? `\ufeff${text}` : text;
  if (charset === "utf-8") return utf8Encoder.encode(whole);
  const view = new DataView(new ArrayBuffer(whole.length * 2));
  for (let i = 0; i < whole.length; i++) {
    view.setUint16(i * 2, whole.charCodeAt(i), charset === "utf-16le");
  }
  return new Uint8Array(view.buffer);
}

/** Looks at the first bytes only, so it also serves readers that stream. */
export function detectEncoding(bytes: Uint8Array): Encoding {
  const a = bytes[0];
  const b = bytes[1];
  const c = bytes[2];
  if (a === 0xff && b === 0xfe) return { charset: "utf-16le", bom: true };
  if (a === 0xfe && b === 0xff) return { charset: "utf-16be", bom: true };
  if (a && b === 0) return { charset: "utf-16le", bom: false };
  if (a === 0 && b) return { charset: "utf-16be", bom: false };
  return { charset: "utf-8", bom: a === 0xef && b === 0xbb && c === 0xbf };
}
