// What a `git push` is about to send, from the lines that git gives its pre-push hook.
import { countAhead, isAncestor, isOnRemote } from "../git/ancestry.ts";
import { currentBranch } from "../git/head.ts";
import { commitOf } from "../git/refs.ts";
import { StoneError, usageError } from "../platform/errors.ts";
import { plural, toLf } from "../platform/text.ts";
import { baseOf, type Branches, type Candidate, readBranches } from "./range.ts";

interface PushedRef {
  localRef: string;
  localId: string;
  remoteRef: string;
  remoteId: string;
}

export interface Push {
  candidates: Candidate[];
  /** Why the other refs are not judged. */
  notices: string[];
}

const HEADS = "refs/heads/";
const NO_OBJECT = /^0+$/;
const ID = "([0-9a-f]{40}|[0-9a-f]{64})";
// The local name is what was typed, such as `HEAD@{1 day ago}`.
const LINE = new RegExp(`^(.+) ${ID} (\\S+) ${ID}$`, "s");

/** Reads what git gives its pre-push hook. A line of another form is a usage error. */
export function parsePushedRefs(input: string): PushedRef[] {
  return toLf(input).split("\n").flatMap((line, index) => {
    if (line.trim() === "") return [];
    const [, localRef, localId, remoteRef, remoteId] = LINE.exec(line.trim()) ?? [];
    if (localRef) return [{ localRef, localId, remoteRef, remoteId }];
    throw usageError(
      `Cannot read line ${index + 1} of standard input: expected ` +
        '"<local ref> <local id> <remote ref> <remote id>"',
      "Git passes these lines to its pre-push hook. By hand, run `stone gate` without --pre-push",
    );
  });
}

/** The commits to judge, each with its base. Branches come before tags, and notes are left out. */
export function planPush(
  root: string,
  refs: readonly PushedRef[],
  remote?: string,
  baseName?: string,
): Push {
  const branches = readBranches(root, remote);
  const push: Push = { candidates: [], notices: [] };
  const isBranch = ({ remoteRef }: PushedRef): boolean => remoteRef.startsWith(HEADS);
  for (const ref of [...refs.filter(isBranch), ...refs.filter((other) => !isBranch(other))]) {
    if (ref.remoteRef.startsWith("refs/notes/")) continue;
    const label = ref.remoteRef.replace(HEADS, "").replace("refs/tags/", "tag ");
    const skip = (why: string): number => push.notices.push(`${label} ${why}: nothing to judge`);
    if (NO_OBJECT.test(ref.localId)) {
      skip("is deleted");
      continue;
    }
    const head = commitOf(root, ref.localId);
    if (isBranch(ref)) {
      if (!head) throw new StoneError(`Cannot find the commit ${ref.localId} of "${label}"`);
      push.candidates.push(branchCandidate(root, branches, ref, baseName));
    } else if (!head || isCovered(root, head, push.candidates)) {
      skip("brings no commit of its own");
    } else {
      const base = baseOf(branches, head, undefined, baseName);
      push.candidates.push({ label, head, base, onlyPublished: true, notices: [] });
    }
  }
  return push;
}

function branchCandidate(
  root: string,
  branches: Branches,
  { localRef, localId: head, remoteRef, remoteId }: PushedRef,
  baseName: string | undefined,
): Candidate {
  const target = remoteRef.slice(HEADS.length);
  const old = NO_OBJECT.test(remoteId) ? undefined : commitOf(root, remoteId);
  const candidate = { label: target, head, notices: forceNotices(root, old, head) };
  const trunks = branches.trunks(head);
  if (!trunks.includes(target)) {
    const base = baseOf(branches, head, target, baseName);
    return { ...candidate, branch: target, base, onlyPublished: true };
  }
  // No pull request follows a push to a trunk, so what the remote has now is the base.
  const source = localRef.startsWith(HEADS) ? localRef.slice(HEADS.length) : undefined;
  const branch = (localRef === "HEAD" ? currentBranch(root) : source) ?? target;
  if (old) {
    const base = { name: `${target} on the remote`, commit: old, branch: target };
    return { ...candidate, branch, base };
  }
  if (!NO_OBJECT.test(remoteId)) {
    throw new StoneError(`Cannot find the base: "${target}" has commits that this clone lacks`, {
      hint: "Run `git fetch`, then push again",
    });
  }
  const elsewhere = [target, ...trunks].map((name) => branches.find(name, "remote")).find(Boolean);
  return { ...candidate, branch, base: baseName ? branches.named(baseName) : elsewhere };
}

function forceNotices(root: string, old: string | undefined, head: string): string[] {
  const dropped = old ? countAhead(root, old, head) : 0;
  return dropped > 0 ? [`This push drops ${plural(dropped, "commit")} from the remote branch`] : [];
}

/** True if a remote has the commit already, or a branch of this push holds it. */
function isCovered(root: string, head: string, judged: readonly Candidate[]): boolean {
  return isOnRemote(root, head) ||
    judged.some((other) => isAncestor(root, head, other.head));
}
