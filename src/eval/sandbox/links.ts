import { dirname, isAbsolute, join, sep } from "node:path";

const MAX_LINKS = 40;

export interface Link {
  /** Where the link itself is, through no other link. */
  path: string;
  target: string;
}

/** Where an absolute path leads, and each symlink on the way. Undefined if it leads nowhere. */
export function followLinks(path: string): { real: string; links: Link[] } | undefined {
  const links: Link[] = [];
  const steps = path.split(sep);
  let real: string = sep;
  try {
    while (steps.length > 0) {
      const step = steps.shift()!;
      const next = step === ".." ? dirname(real) : join(real, step);
      if (!Deno.lstatSync(next).isSymlink) {
        real = next;
        continue;
      }
      const target = Deno.readLinkSync(next);
      if (links.push({ path: next, target }) > MAX_LINKS) return undefined;
      if (isAbsolute(target)) real = sep;
      steps.unshift(...target.split(sep));
    }
  } catch {
    return undefined;
  }
  return { real, links };
}
