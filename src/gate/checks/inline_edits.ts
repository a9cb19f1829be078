// Holds a role to its own part of the files in which tests and code lie together.
import type { Permissions, Refusal } from "../../config/permissions.ts";
import { unlessRefused } from "../../platform/errors.ts";
import { commitFiles } from "../commit_files.ts";
import type { Commit } from "../commits.ts";
import { inlineParts } from "../inline_tests.ts";

/** By path, why the role may not make the commit's change there. Text that only moves is no change. */
export function inlineRefusals(
  root: string,
  permissions: Permissions,
  commit: Commit,
  role: string,
): Map<string, Refusal> {
  const limited = commit.paths.flatMap((path) => {
    const limit = permissions.inlineLimit(role, path);
    return limit ? { path, ...limit } : [];
  });
  if (limited.length === 0) return new Map();
  const itemsAt = (id: string | undefined): string[][] =>
    limited.map(({ path, part }) => {
      const text = id && unlessRefused(() => commitFiles(root, id).read(path));
      return inlineParts(text ?? "")[part];
    });
  const after = itemsAt(commit.id);
  const parents = (commit.parents.length > 0 ? commit.parents : [undefined]).map(itemsAt);
  const differs = (index: number, before: string[][]): boolean => {
    const count = (all: string[][], item: string): number =>
      all.flat().filter((one) => one === item).length;
    return [...before[index], ...after[index]]
      .some((item) => count(before, item) !== count(after, item));
  };
  return new Map(
    limited.filter((_, index) => parents.every((before) => differs(index, before)))
      .map(({ path, refusal }) => [path, refusal]),
  );
}
