// What a command sees of the disk: rules for paths, of which the innermost decides.
import { relativeInside } from "../../platform/paths.ts";
import type { Link } from "./links.ts";

/**
 * Where two rules name one path, the earlier of these wins. `scratch` is empty and writable, and
 * ends with the command. A `cache` or an `install` keeps its writes in the trial.
 */
const ACCESSES = ["write", "scratch", "hide", "cache", "install", "read"] as const;

export type Access = typeof ACCESSES[number];

export interface Rule {
  /** A real path. */
  path: string;
  access: Access;
}

export interface View {
  /** Outer paths first. What none of them covers is read-only. */
  rules: Rule[];
  /** The symlinks in hidden folders that lead to something that is shown. */
  links: Link[];
}

/** Puts the rules in order, and leaves out those that change nothing. */
export function viewOf(wanted: readonly Rule[], links: readonly Link[]): View {
  const ordered = [...wanted].sort((a, b) =>
    a.path.length - b.path.length || ACCESSES.indexOf(a.access) - ACCESSES.indexOf(b.access)
  );
  const rules: Rule[] = [];
  const seen = new Set<string>();
  for (const rule of ordered) {
    if (seen.has(rule.path)) continue;
    seen.add(rule.path);
    const around = accessAt(rules, rule.path);
    if (rule.access === "read" ? isEmptied(around) : rule.access !== around) rules.push(rule);
  }
  const hidden = links.filter(({ path }) => isEmptied(accessAt(rules, path)));
  return { rules, links: [...new Map(hidden.map((link) => [link.path, link])).values()] };
}

/** `rules` has outer paths first. */
export function accessAt(rules: readonly Rule[], path: string): Access {
  return rules.findLast((rule) => isWithin(rule.path, path))?.access ?? "read";
}

export function isEmptied(access: Access): boolean {
  return access === "hide" || access === "scratch";
}

export function isWithin(folder: string, path: string): boolean {
  return path.startsWith(folder) && relativeInside(folder, path) !== undefined;
}
