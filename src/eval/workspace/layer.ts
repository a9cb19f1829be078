// What a set-up made of one template, and how that is laid over another.
import { brief } from "../../platform/excerpts.ts";
import { withoutHistory } from "./history.ts";
import { GIT, type Layout, type Slot, WORKSPACE } from "./slot.ts";
import {
  contentId,
  differences,
  entryAt,
  filesIn,
  type Folder,
  folderOf,
  withEntry,
} from "./snapshot/tree.ts";
import type { Template } from "./template.ts";
import type { Workshop } from "./workshop.ts";

export interface Layer {
  /** The template in which it ran. */
  bare: Pick<Template, "tree" | "head">;
  /** The trial's folder afterwards. */
  tree: Folder;
  /** The git tree afterwards, if it differs. */
  staged?: string;
  /** The files of `bare` of which it made a copy. */
  copied: ReadonlySet<string>;
  /** A path that it changed and that a harness reads. */
  agentPath?: string;
}

/** A trial's folder with no set-up. */
export function plainLayout({ tree, main, head }: Template, { emptyGit }: Workshop): Layout {
  const workspace = withEntry(tree, ".git", emptyGit);
  return { tree: folderOf(new Map([[WORKSPACE, workspace]]), 0o700), main, head };
}

/** Reads a slot in which a set-up has run on `bare`. A text says why it cannot be shared. */
export function layerOf(slot: Slot, bare: Template, { pool }: Workshop): Layer | string {
  const whole = slot.read();
  const git = entryAt(whole, GIT);
  const settings = git?.kind === "folder" && withoutHistory(git, bare.main, bare.head);
  if (!settings) return "it changes the commits, branches or tags";
  const tree = withEntry(whole, GIT, settings);
  const changes = [
    ...differences(withEntry(bare.tree, ".git", settings), entryAt(tree, WORKSPACE)),
  ];
  const written = changes.flatMap(({ path, after }) => [...filesIn(after, path)]);
  const rigid = written.find(([, file]) => file.rigid)?.[0];
  if (rigid) return `the binary file ${brief(rigid, 200)} holds the path of its workspace`;

  const contents = new Set(written.map(([, file]) => contentId(file)).filter(Boolean));
  const copied = [...filesIn(bare.tree)].filter(([, file]) => contents.has(contentId(file)));
  const staged = slot.add();
  const nested = pool.nestedRepo(staged);
  if (nested) return `it makes a git repo in ${brief(nested, 200)}, which is not ignored`;
  return {
    bare: { tree: bare.tree, head: bare.head },
    tree,
    staged: staged === pool.treeOf(bare.head) ? undefined : staged,
    copied: new Set(copied.map(([path]) => path)),
    agentPath: [...changes.map(({ path }) => path), ...written.map(([path]) => path)]
      .find(bare.sharing!.isAgentPath),
  };
}

/**
 * The folder that the set-up would have made of `template`. Where its result may depend on a file
 * in which the two templates differ, a text says so.
 */
export function layOver(layer: Layer, template: Template): Layout | string {
  const { bare, staged, copied, agentPath } = layer;
  let { tree } = layer;
  for (const { path, before, after } of differences(bare.tree, template.tree)) {
    const place = `${WORKSPACE}/${path}`;
    const folder = entryAt(layer.tree, place.slice(0, place.lastIndexOf("/")));
    if (folder?.kind !== "folder" || !differences(before, entryAt(layer.tree, place)).next().done) {
      return `it changes ${path}, which differs between trials`;
    }
    const original = [...filesIn(before, path)].find(([file]) => copied.has(file))?.[0];
    if (original) return `it copies ${original}, which differs between trials`;
    if (agentPath) {
      return `it writes ${agentPath}, which may be made from the text that is measured`;
    }
    tree = withEntry(tree, place, after);
  }
  const { main, head } = template;
  return { tree, main, head, setUp: staged ? { tree: staged, from: bare.head } : undefined };
}
