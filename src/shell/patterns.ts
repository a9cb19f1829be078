// The shell's own patterns. In a pattern, a backslash makes the next character plain.
import { isFolder, listFolder } from "../platform/files.ts";
import { escapeRegExp } from "../platform/text.ts";
import { type Shell, UNKNOWN } from "./shell.ts";

const MAX_ALTERNATIVES = 1000;

/** A pattern that matches only `text`, and is not split into words. */
export function plain(text: string): string {
  return text.replace(/[\\*?[\]{},\s]/g, "\\$&");
}

/** The text that a pattern with no wildcard stands for. */
export function unescaped(pattern: string): string {
  return pattern.replace(/\\(.)/gs, "$1");
}

/** Matches whole texts. `*` crosses a slash, so a path is matched one name at a time. */
export function wildcard(pattern: string, ignoreCase: boolean = false): RegExp {
  const source = pattern.replace(/\\(.)|\[([!^]?)([^\]]+)\]|\*+|./gs, (all, escaped, not, set) => {
    if (set) return `[${not && "^"}${set}]`;
    return all[0] === "*" ? ".*" : all === "?" ? "." : escapeRegExp(escaped ?? all);
  });
  try {
    return new RegExp(`^${source}$`, ignoreCase ? "is" : "s");
  } catch {
    // A range that runs backwards matches nothing.
    return /(?!)/;
  }
}

/** Expands `{a,b}`. A range, or what is past the limit, is unknown. */
export function expandBraces(pattern: string): string[] {
  const done: string[] = [];
  const todo = [pattern];
  for (let next = todo.pop(); next !== undefined; next = todo.pop()) {
    // Escapes are blanked, so that positions stay and the search stays linear.
    const masked = next.replace(/\\./gs, "__");
    const group = [...masked.matchAll(/\{[^{}]*\}/g)].find(([text]) => /,|\.\./.test(text));
    if (!group) {
      done.push(next);
      continue;
    }
    const end = group.index + group[0].length;
    const before = next.slice(0, group.index);
    const after = next.slice(end);
    if (done.length + todo.length > MAX_ALTERNATIVES) {
      done.push(before + UNKNOWN);
      continue;
    }
    const items = `${next.slice(group.index + 1, end - 1)},`.match(/(?:\\.|[^\\,])*,/gs)!;
    if (items.length === 1) todo.push(before + UNKNOWN + after);
    else for (const item of items.reverse()) todo.push(before + item.slice(0, -1) + after);
  }
  return [...new Set(done)];
}

/** The paths that a pattern matches, as the shell spells them; the pattern itself if none. */
export function expandGlob(pattern: string, shell: Shell): string[] {
  if (shell.world.replay || !hasWildcard(pattern) || pattern.includes(UNKNOWN)) {
    return [unescaped(pattern)];
  }
  const namesIn = (prefix: string): string[] => folderNames(shell.path(prefix || "."), shell);
  // Some shells take `**` for any depth, and that covers what the others match.
  const below = (prefix: string): string[] => [
    prefix,
    ...namesIn(prefix).filter((name) => !name.startsWith(".") && isRealFolder(shell, prefix + name))
      .flatMap((name) => below(`${prefix}${name}/`)),
  ];
  let found = [""];
  pattern.split("/").forEach((step, index, steps) => {
    const slash = index < steps.length - 1 ? "/" : "";
    const expression = wildcard(step);
    found = found.flatMap((prefix) => {
      if (step === "**" && slash) return below(prefix);
      if (!hasWildcard(step)) return prefix + unescaped(step) + slash;
      return namesIn(prefix)
        .filter((name) => expression.test(name) && (step[0] === "." || name[0] !== "."))
        .filter((name) => !slash || isFolder(shell.path(prefix + name)))
        .map((name) => prefix + name + slash);
    });
  });
  return found.length > 0 ? found : [unescaped(pattern)];
}

/** None where the folder cannot be read, or the budget is spent. */
export function folderNames(path: string, shell: Shell): string[] {
  try {
    const names = shell.spend() ? listFolder(path) : [];
    shell.spend(names.length);
    return names;
  } catch {
    return [];
  }
}

/** A folder, and not a symlink to one. */
export function isRealFolder(shell: Shell, word: string): boolean {
  try {
    return Deno.lstatSync(shell.path(word)).isDirectory;
  } catch {
    return false;
  }
}

function hasWildcard(pattern: string): boolean {
  return /[*?[]/.test(pattern.replace(/\\./gs, ""));
}
