// The set-up of a mined scenario, and what it depends on.
import { bytesAt, textAt, treePaths } from "../../git/objects.ts";
import { sha256 } from "../../platform/hash.ts";
import { miningData, pattern } from "./mining_data.ts";

export interface Install {
  setup?: string;
  /** A command that the tests need first, to find what was installed. */
  beforeTests?: string;
  /** What starts a program in the environment that the set-up made. */
  launcher?: string;
  /** It writes outside the workspace, so two workspaces cannot be in use at once. */
  isGlobal?: boolean;
}

/**
 * The set-up for an install command. The config's gets an environment of its own where it would
 * change the user's. One that the user typed for mining runs as it is.
 */
export function installOf(command: string | undefined, isTyped: boolean): Install {
  const { launcher, isolate, tests } = miningData().installs.environments
    .find(({ calls }) => pattern(calls).test(command ?? "")) ?? {};
  if (!isolate) return { setup: command, launcher };
  return isTyped
    ? { setup: command, isGlobal: true }
    : { setup: `${isolate} && ${command}`, beforeTests: tests };
}

/**
 * Those of a commit's `paths` that decide what `setup` installs. Undefined where it may also build
 * or copy the commit's code, which no other commit must get.
 */
export function setupInputs(
  { setup, isGlobal }: Install,
  paths: readonly string[],
  read: (path: string) => string | undefined,
): string[] | undefined {
  const { plain, copies, inputs, manifests, builds } = miningData().installs;
  const isPlain = (part: string): boolean =>
    pattern(plain).test(part) && !pattern(copies).test(part);
  if (!setup || isGlobal || !setup.split(/&&|[;|\n]/).every((part) => isPlain(part.trim()))) {
    return undefined;
  }
  const found = paths.filter((path) => pattern(inputs).test(path));
  const mayBuild = found.some((path) =>
    pattern(manifests).test(path) && pattern(builds, "m").test(read(path) ?? "")
  );
  return mayBuild || found.length === 0 ? undefined : found;
}

/** The same for commits that can share one install; undefined for a commit that needs its own. */
export function installKeyOf(root: string, commit: string, install: Install): string | undefined {
  const paths = setupInputs(install, treePaths(root, commit), (path) => textAt(root, commit, path));
  if (!paths) return undefined;
  return sha256(
    paths.map((path) => `${path} ${sha256(bytesAt(root, commit, path) ?? "")}`).join("\n"),
  );
}
