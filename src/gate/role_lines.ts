// The roles that a commit's message names, however the line is written.

/** The role of a commit that holds only what stone wrote. */
export const GENERATOR = "generator";

/** Indented, quoted, listed or emphasised, as a squash or a model may write it. */
const ROLE_LINE = /^([\s>*+_`-]*)(role)[*_`]*\s*[:：](.*)$/i;
const TRAILER = /^\s*(?:[\w-]+\s*:\s|$)/;

/**
 * The roles in lower case, one for each message that was squashed into this one. Within a message
 * the last line counts. A value that is none of the `known` roles is given as it is written.
 */
export function rolesIn(message: string, known: readonly string[]): string[] {
  const roles: string[] = [];
  const lines = message.trimEnd().split("\n");
  const lastParagraph = lines.findLastIndex((line) => line.trim() === "");
  let open: string | undefined;
  for (const [index, line] of lines.entries()) {
    const role = roleOn(line, known, lastParagraph >= 0 && index > lastParagraph);
    if (role === undefined) {
      if (!TRAILER.test(line) || /^\s*\p{Ll}+:/u.test(line)) open = undefined;
      continue;
    }
    // A subject such as "role: add an admin" names a part of the code.
    if (index === 0 && !(known.includes(role) && line.trim().toLowerCase().endsWith(role))) {
      continue;
    }
    const margin = ROLE_LINE.exec(line)![1];
    if (open === margin) roles.pop();
    roles.push(role);
    open = margin;
  }
  return [...new Set(roles)];
}

/** Prose and quoted YAML have such lines too, so a loose one counts only with a known role. */
function roleOn(line: string, known: readonly string[], isTrailer: boolean): string | undefined {
  const [, margin, key, rest] = ROLE_LINE.exec(line) ?? [];
  if (rest === undefined) return undefined;
  const value = rest.trim().toLowerCase();
  const first = /^\W*(?:the )?(\w+(?:[.-]\w+)*)/.exec(value)?.[1] ?? "";
  if (known.includes(first)) return first;
  const isPlain = /^\S+$/.test(value) || (isTrailer && key === "Role");
  return margin === "" && isPlain ? value : undefined;
}
