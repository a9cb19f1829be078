// K7 and K16: how large a change is, and where it is heading.
import { MANIFEST_PATH } from "../../config/layout.ts";
import { isRecordPath } from "../../config/records.ts";
import { plural } from "../../platform/text.ts";
import type { Outcome, Subject } from "../check.ts";
import { readBranches } from "../range.ts";
import { unlessRefused } from "../refused.ts";

const SPIKE = "spike/";

export function changeSize(subject: Subject): Outcome {
  const { rules: { project }, candidate, changes, profile } = subject;
  if (!candidate.base) return { skipped: "a first push has no base to measure from" };
  // Naming a profile that has no limit must not lift it.
  const profiles = profile?.limits.pr_changed_lines ? [profile] : project.profiles;
  const limits = [...profiles, project.config].flatMap(({ limits }) =>
    limits.pr_changed_lines ?? []
  );
  if (limits.length === 0) return { skipped: "no profile sets a limit" };
  const limit = Math.min(...limits);
  const generated = generatedFiles(subject);
  const counted = changes.filter(({ path }) => !generated.has(path) && !isRecordPath(path));
  const lines = counted.reduce((sum, change) => sum + change.lines, 0);
  const note = `${lines} of ${plural(limit, "line")}`;
  if (lines <= limit) return { note };
  const largest = counted.toSorted((a, b) => b.lines - a.lines).slice(0, 3)
    .map((change) => `${change.path} (${change.lines})`).join(", ");
  const orProfile = profile ? "" : ', name its profile in a line "Profile: <id>"';
  return {
    note,
    findings: [{
      level: "error",
      path: "",
      message: `The change has ${lines} added and deleted lines, over the limit of ${limit}. ` +
        `Most are in ${largest}`,
      hint: `Split it${orProfile}, or give the reason under a heading "Waiver (P10)" ` +
        "in the pull request",
    }],
  };
}

/** No one reviews these line by line: the drift check vouches for them. */
function generatedFiles({ own, active }: Subject): Set<string> {
  const rendered = active.has("check.drift") ? unlessRefused(own)?.rendered ?? [] : [];
  const whole = rendered.flatMap(({ artifacts }) => artifacts).filter(({ type }) =>
    type === "file"
  );
  return new Set([MANIFEST_PATH, ...whole.map(({ path }) => path)]);
}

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
