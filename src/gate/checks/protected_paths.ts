// K6: each commit stays within the paths of its role.
import { loadPermissions, type Permissions, unattributedRole } from "../../config/permissions.ts";
import { MANIFEST_PATH } from "../../core/layout.ts";
import { DEFAULT_ROLE, roleNames } from "../../core/roles.ts";
import { shortId } from "../../git/refs.ts";
import { plural } from "../../platform/text.ts";
import type { Outcome, Subject } from "../check.ts";
import { type Commit, GENERATOR, NOTES_REF } from "../commits.ts";
import type { GateFinding } from "../report.ts";
import { generatedPaths } from "./generated.ts";

const RENDER_APART = `Commit what \`stone render\` writes on its own, with "Role: ${GENERATOR}"`;
const SHOWN = { subject: 50, paths: 20 };

/** K6: each commit changes only what its role may write. */
export function protectedPaths(subject: Subject): Outcome {
  const { rules: { project }, candidate, commits, active } = subject;
  // A spike's wider rights are safe only while K16 keeps the spike from being merged.
  const branch = active.has("check.k16") ? candidate.branch : undefined;
  const permissions = loadPermissions(project.files, project.config, { branch });
  const findings = commits.flatMap((commit) => {
    const role = commit.role ?? assumedRole(subject, commit);
    const found = role === undefined
      ? unattributedEdits(permissions, commit)
      : role === GENERATOR
      ? handWrittenEdits(subject, permissions, commit)
      : refusedEdits(subject, permissions, commit, role);
    return found.map((finding) => ({ ...finding, commit: commit.id }));
  });
  const inNotes = commits.some(({ fromNote }) => fromNote);
  const reminder = inNotes ? `; CI needs \`git push origin ${NOTES_REF}\`` : "";
  return { findings, note: plural(commits.length, "commit") + reminder };
}

/** Undefined for a person. */
function assumedRole({ rules }: Subject, { actor }: Commit): string | undefined {
  const { config } = rules.project;
  if (actor === "agent") return DEFAULT_ROLE;
  // Someone has to bring the first config, or mend a broken one.
  if (rules.from === "head") return undefined;
  if (actor === "human" && config.adoption === "opt-in") return undefined;
  return unattributedRole(config);
}

function unattributedEdits(permissions: Permissions, commit: Commit): GateFinding[] {
  const [first, ...rest] = commit.paths.filter((path) => permissions.protectedArea(path));
  if (first === undefined) return [];
  const beyond = rest.length > SHOWN.paths ? ` and ${rest.length - SHOWN.paths} more` : "";
  const others = rest.length > 0 ? `, and ${rest.slice(0, SHOWN.paths).join(", ")}${beyond}` : "";
  return [{
    level: "warning",
    path: first,
    message: `${describe(commit)} names no role and changes this protected path${others}`,
    hint: `For the reviewer: check that a person made it (the author is ${commit.author})`,
  }];
}

function handWrittenEdits(
  subject: Subject,
  permissions: Permissions,
  commit: Commit,
): GateFinding[] {
  const firstRules = subject.rules.from === "head";
  const guarded = commit.paths.filter((path) => {
    const area = permissions.protectedArea(path);
    return area !== undefined && !(firstRules && area === "settings");
  });
  const generated = guarded.length > 0 ? generatedPaths(subject, commit) : new Set();
  return guarded.filter((path) => !generated.has(path)).map((path) => ({
    level: "error",
    path,
    message: `${describe(commit)} says "Role: ${GENERATOR}", but stone does not generate ` +
      "this change to a protected path",
    hint: "Keep that role for the output of `stone render` and `stone spec apply`, " +
      "and commit the rest apart",
  }));
}

function refusedEdits(
  { rules }: Subject,
  permissions: Permissions,
  commit: Commit,
  role: string,
): GateFinding[] {
  const hintFor = (instead: string): string => {
    if (commit.role === undefined) {
      return `A commit with no "Role:" line counts as the ${role}'s here. Add the line, or set ` +
        "`commits.unattributed: person` on the base branch";
    }
    return roleNames(rules.project.files).includes(role)
      ? instead
      : `There is no role "${role}", so the limits of the ${DEFAULT_ROLE} apply`;
  };
  return commit.paths.flatMap((path): GateFinding[] => {
    const refusal = permissions.refusal(role, path);
    if (!refusal) return [];
    const message = `${describe(commit)} changes this path. It ${refusal.reason}`;
    return [{
      level: "error",
      path,
      message,
      hint: hintFor(path === MANIFEST_PATH ? RENDER_APART : refusal.instead),
    }];
  });
}

function describe({ id, subject }: Commit): string {
  const short = subject.length > SHOWN.subject ? `${subject.slice(0, SHOWN.subject)}…` : subject;
  return `Commit ${shortId(id)} ("${short}")`;
}
