// K16: where a change is heading.
import type { Outcome, Subject } from "../check.ts";
import { readBranches } from "../range.ts";

const SPIKE = "spike/";

/** K16: a spike may be pushed, with a warning, and never merged into a trunk. */
export function branchRule({ root, candidate, rules }: Subject): Outcome {
  const { branch, base, head, onlyPublished } = candidate;
  if (branch === undefined) return { skipped: "the commit is on no branch; pass --branch <name>" };
  if (!branch.startsWith(SPIKE) || !base) return {};
  const { main, integration } = rules.project.config.branches;
  const trunks = [main, integration, ...readBranches(root).trunks(head)];
  if (base.branch !== undefined && !trunks.includes(base.branch)) return {};
  return {
    findings: [{
      // Sharing a spike is fine. Only merging it is not.
      level: onlyPublished ? "warning" : "error",
      path: "",
      message: `"${branch}" is a spike, which is never merged into ${base.branch ?? base.name}`,
      hint: "Keep its report, and build the change on a new branch from a ticket",
    }],
  };
}
