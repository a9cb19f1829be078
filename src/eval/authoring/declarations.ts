// Cuts a declaration and its comment out of source code, and leaves its body behind.
import { declaredName, type Edit, isComment } from "./edits.ts";

const MAX_SIGNATURE_LINES = 15;
const MAX_COMMENT_LINES = 30;

/** The first line of the signature that a line is part of; else that line. */
export function signatureStart(lines: readonly string[], index: number): number {
  for (let start = index; start >= Math.max(0, index - MAX_SIGNATURE_LINES); start--) {
    if (!declaredName(lines[start])) continue;
    return start + signatureAt(lines, start).split("\n").length > index ? start : index;
  }
  return index;
}

/** A declaration up to its body or its value. */
function signatureAt(lines: readonly string[], start: number): string {
  const text = lines.slice(start, start + MAX_SIGNATURE_LINES).join("\n");
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const rest = text.slice(at, at + 40);
    if ("([".includes(text[at]) || (depth > 0 && text[at] === "{")) depth++;
    else if (")]}".includes(text[at])) depth--;
    else if (depth > 0 || /^=\s*(?:async\s*)?(?:function\b|\((?=\)|\s*\w+\??[,:)]))/.test(rest)) {
      continue;
    } else if (/^(?:[\n;=]|\{(?!\})|:(?=\s*\n|\s+(?:return|pass)\b))/.test(rest)) {
      return text.slice(0, at).trimEnd();
    }
  }
  return lines[start].replace(/[=({].*/, "").trimEnd();
}

/** The signature that starts at a line, and the same with the comment that the commit gave it. */
export function declarationAt(
  edit: Edit,
  start: number,
): { signature: string; text: string; isDescribed: boolean } {
  const signature = signatureAt(edit.lines, start);
  const above = commentAbove(edit, start);
  const below = docstringAt(edit, start + signature.split("\n").length);
  const text = dedent([...above, ...signature.split("\n"), ...below]);
  return { signature, text, isDescribed: above.length + below.length > 0 };
}

/** A field is shown with its type and comment only where it has a comment. */
export function fieldAt(
  edit: Edit,
  index: number,
  name: string,
): { declaration?: string; isDescribed?: boolean } {
  const above = commentAbove(edit, index);
  const line = edit.lines[index].replace(/\s*=.*/, "");
  if (above.length === 0 || !line.trim().startsWith(name)) return {};
  return { declaration: dedent([...above, line]), isDescribed: true };
}

function commentAbove(edit: Edit, index: number): string[] {
  let first = index;
  while (first > 0 && isComment(edit.lines[first - 1])) first--;
  return newLines(edit, first, index);
}

function docstringAt(edit: Edit, first: number): string[] {
  const { lines } = edit;
  if (!/^\s*r?"""/.test(lines[first] ?? "")) return [];
  const last = lines.findIndex((line, index) =>
    index >= first && line.split('"""').length > (index === first ? 2 : 1)
  );
  return newLines(edit, first, last + 1);
}

/** A comment that the commit did not touch is in the workspace already. */
function newLines({ lines, added }: Edit, from: number, to: number): string[] {
  const isNew = added.some((index) => index >= from && index < to);
  return isNew ? lines.slice(from, Math.min(to, from + MAX_COMMENT_LINES)) : [];
}

function dedent(lines: readonly string[]): string {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent).trimEnd()).join("\n");
}
