// How much a reviewer has to read.
import { assetText } from "../../core/assets.ts";
import { CONFIG_PATH, MANIFEST_PATH } from "../../core/layout.ts";
import { isRecordPath } from "../../core/records.ts";
import { fillTemplate } from "../../core/template.ts";
import { areaPatterns } from "../../config/permissions.ts";
import { type ChangedFile, pathsMarked } from "../../git/diff.ts";
import { isAdopted, loadManifest } from "../../manifest/manifest.ts";
import { unlessRefused } from "../../platform/errors.ts";
import { pathMatcher } from "../../platform/glob.ts";
import { plural, toLf } from "../../platform/text.ts";
import { changedTexts } from "../changed_texts.ts";
import { gateData, type Outcome, type Subject } from "../check.ts";
import { commitFiles } from "../commit_files.ts";

const HEADER_LINES = 10;

/** K7: the changed lines that someone wrote, against the limit of the change's profile. */
export async function changeSize(subject: Subject): Promise<Outcome> {
  const { root, candidate, changes, profile } = subject;
  if (!candidate.base) return { skipped: "a first push has no base to measure from" };
  const limits = limitsOf(subject);
  if (limits.length === 0) return { skipped: "no profile sets a limit" };
  const limit = Math.min(...limits);
  const counted = await writtenChanges(subject);
  const lines = linesOf(counted);
  const others = linesOf(changes) - lines;
  const note = `${lines} of ${plural(limit, "line")}${
    others > 0 ? `, and ${others} that do not count` : ""
  }`;
  if (lines <= limit) return { note };
  const largest = counted.toSorted((a, b) => b.lines - a.lines).slice(0, 3)
    .map((change) => `${change.path} (${change.lines})`).join(", ");
  const orProfile = profile ? "" : ', name its profile in a line "Profile: <id>"';
  // The change that sets stone up cannot be split, and was under no limit when it began.
  const isFirst = !commitFiles(root, candidate.base.commit).locate(CONFIG_PATH).entry;
  const mayPassLater = awaitsProfile(subject) && lines <= Math.max(...limits);
  return {
    note,
    findings: [{
      level: isFirst || mayPassLater ? "warning" : "error",
      path: "",
      message: `The change has ${lines} added and deleted lines, over the limit of ${limit}. ` +
        `Most are in ${largest}`,
      hint: `Split it${orProfile}, or give the reason under a heading "Waiver (change-size)" ` +
        "in the pull request",
    }],
  };
}

/** The limit of each profile that the change may have. The config's own caps them all. */
function limitsOf({ rules: { project }, profile }: Subject): number[] {
  const cap = project.config.limits.pr_changed_lines;
  // Naming a profile that has no limit must not lift it.
  const profiles = profile?.limits.pr_changed_lines ? [profile] : project.profiles;
  const limits = profiles.flatMap(({ limits }) => limits.pr_changed_lines ?? []);
  if (cap === undefined) return limits;
  return limits.length > 0 ? limits.map((limit) => Math.min(limit, cap)) : [cap];
}

/** True if a pull request that is still to come may name the profile, so that CI would allow more. */
function awaitsProfile({ rules, profile, pullRequest, candidate }: Subject): boolean {
  const { label, base } = candidate;
  return rules.project.config.gate.judges !== undefined && !profile &&
    pullRequest.body === undefined && label !== base?.branch;
}

function linesOf(changes: readonly ChangedFile[]): number {
  return changes.reduce((sum, change) => sum + change.lines, 0);
}

/** Leaves out lock files, generated files and records. */
async function writtenChanges(subject: Subject): Promise<ChangedFile[]> {
  const { root, rules: { project }, changes, attributes } = subject;
  const { uncounted, generated_header: header } = gateData().size;
  const isListed = pathMatcher(uncounted);
  const isTask = pathMatcher(areaPatterns(project.files, project.config, "tasks"));
  const generated = new Set([
    ...generatedFiles(subject),
    ...emptyEvals(subject),
    ...await pathsMarked(root, attributes, "linguist-generated", changes.map(({ path }) => path)),
  ]);
  const rest = changes.filter(({ path, lines }) =>
    lines > 0 && !generated.has(path) && !isRecordPath(path) && !isListed(path) &&
    !(isTask(path) && path.endsWith(".md"))
  );
  const saysGenerated = (text: string): boolean =>
    text.split("\n", HEADER_LINES).some((line) => new RegExp(header, "i").test(line.slice(0, 300)));
  const written: ChangedFile[] = [];
  for await (const { change, before, after } of changedTexts(root, rest)) {
    // A header that a branch puts on an existing file does not hide that file's lines.
    if (!saysGenerated(change.before ? before : after)) written.push(change);
  }
  return written;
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
