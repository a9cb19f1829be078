// Parsing and checking the config takes longer than a hook may. So what comes of it is kept in the
// git folder, with every input that went into it, and is made again when one of them differs.
import { join } from "node:path";
import type { LinkedFiles } from "../core/layout.ts";
import { gitFolder } from "../git/folders.ts";
import { currentBranch } from "../git/head.ts";
import { isFolder, statOf, writeAtomic } from "../platform/files.ts";
import { VERSION } from "../platform/version.ts";
import type { Policy } from "./make_policy.ts";
import type { Rulebook } from "./make_rulebook.ts";
import type { Protocol } from "./protocol.ts";
import type { Caller } from "./session.ts";
import { hasConfig, linkedFiles } from "./work_tree.ts";

type Input = [method: "read" | "list" | "linkAt", path: string, result: unknown];

interface Stored<T> {
  key: string;
  inputs: Input[];
  policy: T;
}

/** The policy in `tree`, which is the root of `project` or a work tree linked to it. */
export function policyFor(caller: Caller, tree: string, project: string): Promise<Policy> {
  // A linked worktree may be on a commit from before the config.
  const files = linkedFiles(hasConfig(tree) ? tree : project);
  const branch = currentBranch(tree);
  const name = `policy-${Object.values(caller).filter(Boolean).join("-")}`;
  return kept(
    tree,
    name,
    [caller, branch],
    files,
    async (recorded) =>
      await (await import("./make_policy.ts")).makePolicy(recorded, caller, branch),
  );
}

/** The rules that the behaviour hook holds in `tree`, for one harness. */
export function rulebookFor(protocol: Protocol, tree: string): Promise<Rulebook> {
  return kept(
    tree,
    `rulebook-${protocol.id}`,
    [protocol.sees, protocol.unseen_tools],
    linkedFiles(tree),
    async (recorded) => (await import("./make_rulebook.ts")).makeRulebook(recorded, protocol),
  );
}

/** What `make` gives, which depends on `facts` and on what it reads through its argument. */
async function kept<T>(
  tree: string,
  name: string,
  facts: readonly unknown[],
  files: LinkedFiles,
  make: (files: LinkedFiles) => Promise<T>,
): Promise<T> {
  const key = JSON.stringify([VERSION, statOf(Deno.execPath())?.mtime?.getTime(), ...facts]);
  const path = join(gitFolder(tree), "stone", `${name.replace(/\W/g, "-").slice(0, 100)}.json`);
  const stored = storedPolicy<T>(path, key, files);
  if (stored) return stored;

  const inputs: Input[] = [];
  const policy = await make(recording(files, inputs));
  if (isFolder(gitFolder(tree))) store(path, { key, inputs, policy });
  return policy;
}

function storedPolicy<T>(path: string, key: string, files: LinkedFiles): T | undefined {
  try {
    const stored: Stored<T> = JSON.parse(Deno.readTextFileSync(path));
    const isCurrent = stored.key === key &&
      stored.inputs.every(([method, input, result]) =>
        JSON.stringify(files[method](input) ?? null) === JSON.stringify(result)
      );
    return isCurrent ? stored.policy : undefined;
  } catch {
    return undefined;
  }
}

function store(path: string, stored: Stored<unknown>): void {
  try {
    writeAtomic(path, JSON.stringify(stored));
  } catch {
    // Where the git folder is read-only, or two calls race, the next call is only slower.
  }
}

function recording(files: LinkedFiles, inputs: Input[]): LinkedFiles {
  const recorded = <T>(method: Input[0], get: (path: string) => T) => (path: string): T => {
    const result = get(path);
    inputs.push([method, path, result]);
    return result;
  };
  return {
    read: recorded("read", files.read),
    list: recorded("list", files.list),
    linkAt: recorded("linkAt", files.linkAt),
    // To list every file at each call would be too slow, so the gate alone sees a new nested importer.
    paths: files.paths,
  };
}
