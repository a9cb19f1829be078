// What a commit's tests take from its code, and an agent could not guess: names and exact texts.
import { posix } from "node:path";
import { escapeRegExp, sortedUnique } from "../../platform/text.ts";
import { declarationAt, fieldAt, signatureStart } from "./declarations.ts";
import {
  addedCode,
  addedText,
  declaredName,
  type Edit,
  identifiersIn,
  isCode,
  isComment,
  looksLikeCode,
} from "./edits.ts";
import { miningData, pattern } from "./mining_data.ts";

export interface NeededName {
  name: string;
  path: string;
  /** Its signature and the comment on it, without a body or a value. */
  declaration?: string;
  /** Whether that has a comment, which says what it is to do. */
  isDescribed?: boolean;
}

export interface Needs {
  names: NeededName[];
  texts: string[];
  /** The kinds of error that the code raises and the tests expect. */
  errors: string[];
}

/** Whether the code had this before the commit. */
export type WasThere = (text: string, as: "text" | "word") => boolean;

const STRING = /"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|`([^`\n]*)`/g;
/** The break in a string that goes on in the next line. */
const CONTINUED = /(["'])[ +]*\n[\s+]*f?\1/g;
const PLACEHOLDER = /[$#]?\{[^}]*\}|%[-+#\d.]*[a-z]|\\./;
const MIN_TEXT_LENGTH = 4;
/** A shorter piece of a message is found in a test by chance. */
const MIN_PIECE_LENGTH = 10;

export function needsOf(
  source: readonly Edit[],
  tests: readonly Edit[],
  wasThere: WasThere,
): Needs {
  const said = addedText(tests);
  const words = identifiersIn(said);
  const code = said.split("\n").filter((line) => !isComment(line)).join("\n").replace(STRING, '""');
  const inCode = identifiersIn(code);
  const testsOwn = new Set(
    tests.flatMap(({ lines, added }) => added.map((index) => declaredName(lines[index]))),
  );
  const isUsed = (name: string): boolean =>
    !testsOwn.has(name) && (inCode.has(name) || (words.has(name) && looksLikeCode(name)));
  const isUsedAsMember = (name: string): boolean => {
    const word = escapeRegExp(name);
    if (inCode.has(name) && /^[A-Z]/.test(name) && !testsOwn.has(name)) return true;
    return words.has(name) &&
      new RegExp(`(?:\\.|::)${word}\\b|[(,{]\\s*${word}\\s*[:=](?!=)`).test(code);
  };

  const names = new Map<string, NeededName>();
  for (const edit of source) {
    const { path, lines, before } = edit;
    const count = names.size;
    for (const index of addedCode(edit)) {
      const start = signatureStart(lines, index);
      const name = declaredName(lines[start]);
      if (name && isUsed(name) && !names.has(name)) {
        const found = declarationAt(edit, start);
        // Otherwise only its value or its body has changed.
        if (!before?.includes(found.signature) || !identifiersIn(before).has(name)) {
          names.set(name, { name, path, declaration: found.text, isDescribed: found.isDescribed });
        }
      }
      for (const member of membersIn(lines[index])) {
        const isShown = [...names.values()].some(({ name, declaration }) =>
          identifiersIn(declaration ?? name).has(member)
        );
        if (isShown || !isUsedAsMember(member) || wasThere(member, "word")) continue;
        names.set(member, { name: member, path, ...fieldAt(edit, index, member) });
      }
    }
    const stem = posix.basename(path).replace(/\..*/, "");
    const isImported = new RegExp(`[/.]${escapeRegExp(stem)}\\b`).test(said);
    if (before === undefined && names.size === count && stem && isImported) {
      names.set(path, { name: path, path });
    }
  }
  const expected = tests.flatMap(({ gained }) => gained).filter(isCode).join("\n");
  const written = source.flatMap((edit) => {
    const prose = new Set(edit.added.map((index) => edit.lines[index]));
    for (const index of addedCode(edit)) prose.delete(edit.lines[index]);
    return edit.gained.filter((line) => isCode(line) && !prose.has(line));
  });
  const raised = written.flatMap((line) => pattern(miningData().code.raises).exec(line)?.[1] ?? []);
  return {
    names: [...names.values()],
    texts: neededTexts(written.join("\n"), expected)
      .filter((text) => !names.has(text) && (isMessage(text) || !wasThere(text, "text"))),
    errors: sortedUnique(raised).filter((name) => identifiersIn(expected).has(name)),
  };
}

function membersIn(line: string): string[] {
  return miningData().code.members.flatMap((source) => pattern(source).exec(line)?.[1] ?? []);
}

/** The new strings of the code that the tests repeat, whole or in part. */
function neededTexts(code: string, said: string): string[] {
  const expected = stringsIn(said);
  return sortedUnique(
    stringsIn(code).filter((text) => {
      if (expected.includes(text)) return true;

      const isPiece = (piece: string, whole: string): boolean =>
        piece.trim().length >= MIN_PIECE_LENGTH && whole.includes(piece.trim());
      return text.split(PLACEHOLDER).some((piece) => isPiece(piece, said)) ||
        (isMessage(text) && expected.some((piece) => isPiece(piece, text)));
    }),
  );
}

function isMessage(text: string): boolean {
  return /\p{L} \p{L}+ /u.test(`${text} `);
}

function stringsIn(text: string): string[] {
  return [...text.replace(CONTINUED, "").matchAll(STRING)].map(([, ...forms]) =>
    forms.find(Boolean) ?? ""
  )
    .filter((found) => found.length >= MIN_TEXT_LENGTH);
}
