// Stone's part of one git hook script: a marked block, which leaves the rest as it was.
// The changes that this file plans have absolute paths.
import { basename } from "node:path";
import { assetText } from "../core/assets.ts";
import type { FileChange } from "../core/file_change.ts";
import { findBlock, markersFor, putBlock } from "../markdown/blocks.ts";
import { unlessRefused } from "../platform/errors.ts";
import { readSaved } from "../platform/files.ts";
import { realPath, relativeInside } from "../platform/paths.ts";
import { isExecutable } from "../platform/programs.ts";
import { ownStat } from "../platform/staged_file.ts";
import { lineEndOf, withLineEndsOf } from "../platform/text.ts";

const SHEBANG = "#!/bin/sh\n";
const EARLIER = "earlier-hook";
const SHELL = /^#!\s*\S*\/(?:env\s+(?:-S\s+)?)?(?:ba|da|k|z)?sh\b/;
/** Older versions of husky run the script a second time from the line that loads them. */
const PREAMBLE = /^(?:#!.*\r?\n)?(?:\s*\..*husky\.sh.*\r?\n)?/;

/** `sourced` is true where a hook manager hands the file to `sh`, whatever its mode. */
export function installScript(
  root: string,
  path: string,
  hook: string,
  sourced: boolean,
): FileChange[] {
  const aside = `${path}.before-stone`;
  const chained = SHEBANG + blockText(hook) + blockText(EARLIER);
  if (!ownStat(path)) {
    return [{
      path,
      action: "create",
      after: ownStat(aside) ? chained : SHEBANG + blockText(hook),
    }];
  }
  const before = textOf(path);
  const markers = markersFor("", hook);
  if (before !== undefined && findBlock(before, markers, path)) {
    const after = putBlock(before, markers, scriptOf(hook), path);
    return after === before ? [] : [{ path, action: "update", before, after }];
  }
  if (before === undefined || !canEdit(root, path, hook, before, sourced)) {
    return [{ path, action: "move", to: aside }, { path, action: "create", after: chained }];
  }
  // At the top, since a script may end itself early with `exit` or `exec`.
  const text = /^#!.*$/.test(before) ? before + lineEndOf(before) : before;
  const start = PREAMBLE.exec(text)![0];
  const after = start + withLineEndsOf(text, blockText(hook)) + text.slice(start.length);
  return [{ path, action: "update", before, after }];
}

/** The changes that take stone's block out of a hook. A script that was moved aside comes back. */
export function removeScript(path: string, hook: string): FileChange[] {
  const before = textOf(path) ?? "";
  const block = findBlock(before, markersFor("", hook), path);
  if (!block) return [];
  const after = before.slice(0, block.start) + before.slice(block.end);
  const aside = `${path}.before-stone`;
  const onlyOurs = after === SHEBANG || after === SHEBANG + blockText(EARLIER);
  if (!onlyOurs) return [{ path, action: "update", before, after }];
  return [
    ownStat(aside) ? { path: aside, action: "move", to: path } : { path, action: "remove", before },
  ];
}

function canEdit(
  root: string,
  path: string,
  hook: string,
  text: string,
  sourced: boolean,
): boolean {
  if (Deno.lstatSync(path).isSymlink) {
    // The target may serve other hooks, or other repos.
    const target = realPath(path);
    if (!basename(target).startsWith(hook) || relativeInside(root, target) === undefined) {
      return false;
    }
  }
  return sourced || (isExecutable(path) && (SHELL.test(text) || !text.startsWith("#!")));
}

/** Undefined for a compiled program. */
function textOf(path: string): string | undefined {
  const saved = unlessRefused(() => readSaved(path));
  return saved?.encoding.charset === "utf-8" && !saved.text.includes("\0") ? saved.text : undefined;
}

function scriptOf(name: string): string {
  return assetText(`templates/git-hooks/${name}.sh`)!;
}

function blockText(name: string): string {
  return putBlock("", markersFor("", name), scriptOf(name), name);
}
