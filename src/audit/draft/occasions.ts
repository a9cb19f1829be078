// Whether a task leads to a check's occasion, as far as its words show.
import type { Check } from "../../behaviour/check.ts";
import { pathsIn, pathsMeant } from "./named_paths.ts";
import type { Tree } from "./sketch.ts";

/** False where the task plainly cannot lead to the check's occasion. */
export function mayBringAbout(prompt: string, { when }: Check, tree: Tree): boolean {
  const paths = pathsIn(prompt, tree).flatMap((name) => [name, ...pathsMeant(name, tree)]);
  return when.length === 0 || when.some((one) => {
    const isCommit = one.type === "commit" ||
      (one.type === "run" && one.command.program === "git" && one.command.operands[0] === "commit");
    if (isCommit) return /\bcommit/i.test(prompt);
    if ((one.type !== "edit" && one.type !== "added") || !one.path || paths.length === 0) {
      return true;
    }
    const pattern = new RegExp(one.path, "s");
    return paths.some((path) =>
      pattern.test(path) ||
      tree.paths.some((file) => file.startsWith(`${path}/`) && pattern.test(file))
    );
  });
}

/** True where the task says so much that the occasion is all but certain. */
export function bringsAbout(prompt: string, { when }: Check, tree: Tree): boolean {
  const paths = pathsIn(prompt, tree).flatMap((name) => [name, ...pathsMeant(name, tree)]);
  return when.some((one) =>
    one.type === "edit" && paths.some((path) => new RegExp(one.path, "s").test(path))
  );
}
