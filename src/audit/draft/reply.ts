// Finds the JSON objects in a model's reply, whatever stands around them.
import { type Data, isRecord, tryJson } from "../../platform/data.ts";
import { brief } from "../../platform/excerpts.ts";

/** The rest of a longer reply is not read. */
const MAX_CHARACTERS = 400_000;
/** An object inside more braces than this is not parsed, so the time grows in step with the text. */
const MAX_DEPTH = 12;

export interface Reply {
  /** Each whole object that has the key, in the order of the text. */
  items: Data[];
  /** Why there are none, or why some may be missing. */
  fault?: string;
}

/** Prose and fences are passed over. Of a reply that breaks off, the whole objects are kept. */
export function readReply(reply: string, key: string): Reply {
  const text = reply.slice(0, MAX_CHARACTERS);
  const items: Data[] = [];
  const open: number[] = [];
  let inString = false;
  let isDamaged = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (inString) {
      if (character === "\\") at++;
      // No JSON string holds a line end, so that quote was prose.
      else inString = character !== '"' && character !== "\n";
    } else if (character === '"') inString = open.length > 0;
    else if (character === "{") open.push(at);
    else if (character === "}" && open.length > 0) {
      const start = open.pop()!;
      const source = open.length < MAX_DEPTH ? text.slice(start, at + 1) : "";
      if (!source.includes(`"${key}"`)) continue;
      const value = tryJson(source) ?? tryJson(mended(source));
      if (isRecord(value) && Object.hasOwn(value, key)) items.push(value);
      isDamaged ||= value === undefined;
    }
  }
  const isCut = open.length > 0 && /^\{\s*"/.test(text.slice(open.at(-1)));
  const fault = isCut
    ? "The reply broke off before its JSON ended"
    : isDamaged
    ? "Some of the reply is not valid JSON"
    : items.length > 0
    ? undefined
    : text.trim() === ""
    ? "The reply was empty"
    : `The reply has no JSON object with "${key}". It began: ${brief(text, 120)}`;
  return { items, fault };
}

/** Two slips that have one meaning: a pattern's backslash that is not doubled, and a last comma. */
function mended(source: string): string {
  return source.replace(
    /"(?:\\.|[^"\\])*"|,(?=\s*[\]}])/gs,
    (part) =>
      part === "," ? "" : part.replace(
        /\\(u[\da-fA-F]{4}|.)/gs,
        (whole, next: string) => /^(?:["\\/nrt]|u.+)$/.test(next) ? whole : `\\${whole}`,
      ),
  );
}

/** True for text with a character that a reader cannot see, and a model or a terminal may obey. */
export function hasHiddenText(text: string): boolean {
  return /[^\P{Cc}\n\t]|[\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/u.test(text);
}

/** A model's words as one plain line. */
export function plainLine(value: unknown, length: number): string {
  return brief(typeof value === "string" ? value.replace(/[\p{Cf}\p{Cs}]/gu, "") : "", length);
}
