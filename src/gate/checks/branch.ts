// K7 and K16: how large a change is, and where it is heading.
import { assetText } from "../../core/assets.ts";
import { CONFIG_PATH, MANIFEST_PATH } from "../../core/layout.ts";
import { isRecordPath } from "../../core/records.ts";
import { fillTemplate } from "../../core/template.ts";
import { isAdopted, loadManifest } from "../../manifest/manifest.ts";
import { unlessRefused } from "../../platform/errors.ts";
import { plural, toLf } from "../../platform/text.ts";
import type { Outcome, Subject } from "../check.ts";
import { commitFiles } from "../commit_files.ts";
import { readBranches } from "../range.ts";

const SPIKE = "spike/";
const LOCK_FILE = /[.-]lock(?:\.json|\.yaml|file)?$|(?:^|\/)go\.sum$/;

/**
 * K7: the changed lines, apart from generated files and metrics records, against the lowest limit.
 */
export function changeSize(subject: Subject): Outcome {
  const { root, rules: { project }, candidate, changes, profile } = subject;
  if (!candidate.base) return { skipped: "a first push has no base to measure from" };
  // Naming a profile that has no limit must not lift it.
  const profiles = profile?.limits.pr_changed_lines ? [profile] : project.profiles;
  const limits = [...profiles, project.config].flatMap(({ limits }) =>
    limits.pr_changed_lines ?? []
  );
  if (limits.length === 0) return { skipped: "no profile sets a limit" };
  const limit = Math.min(...limits);
  const generated = new Set([...generatedFiles(subject), ...emptyEvals(subject)]);
  const counted = changes.filter(({ path }) => !generated.has(path) && !isRecordPath(path));
  const lines = counted.reduce((sum, change) => sum + change.lines, 0);
  const note = `${lines} of ${plural(limit, "line")}`;
  if (lines <= limit) return { note };
  const largest = counted.toSorted((a, b) => b.lines - a.lines).slice(0, 3)
    .map((change) => `${change.path} (${change.lines})`).join(", ");
  const orProfile = profile ? "" : ', name its profile in a line "Profile: <id>"';
  const ifLockFile = counted.some(({ path }) => LOCK_FILE.test(path))
    ? ". To leave a lock file out, mark it `-diff` in .gitattributes on the base branch"
    : "";
  // The change that sets stone up cannot be split, and was under no limit when it began.
  const hadRules = commitFiles(root, candidate.base.commit).locate(CONFIG_PATH).entry;
  return {
    note,
    findings: [{
      level: hadRules ? "error" : "warning",
      path: "",
      message: `The change has ${lines} added and deleted lines, over the limit of ${limit}. ` +
        `Most are in ${largest}`,
      hint: `Split it${orProfile}, or give the reason under a heading "Waiver (P10)" ` +
        `in the pull request${ifLockFile}`,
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

/** The evals that `stone adopt` has started and no one has touched. */
function emptyEvals({ files, changes }: Subject): string[] {
  const changed = new Set(changes.map(({ path }) => path));
  if (!changed.has(MANIFEST_PATH)) return [];
  const template = assetText("templates/adopt/scenarios.yaml")!;
  const entries = unlessRefused(() => loadManifest(files))?.manifest.components ?? [];
  return entries.filter(isAdopted).flatMap((entry) => {
    const path = `${entry.eval}scenarios.yaml`;
    const text = changed.has(path) ? unlessRefused(() => files.read(path)) : undefined;
    return text && toLf(text) === fillTemplate(template, entry) ? [path] : [];
  });
}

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
