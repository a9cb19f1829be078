// Which checks a change gets, and what its author should know about that.
import type { Definition } from "../config/catalogue.ts";
import { selectComponents } from "../config/selection.ts";
import { KINDS } from "../core/kinds.ts";
import { usageError } from "../platform/errors.ts";
import type { Subject } from "./check.ts";
import { checkName, type GateFinding } from "./report.ts";
import { isRulesFile } from "./rules.ts";
import { namedProfile } from "./subject.ts";

/** The checks that `ci.branches` limits to some bases. */
const PER_BASE = ["check.k6", "check.k7", "check.k14"];

const HOW_TO_ADD_CHECKS = "Choose some from `stone list --all`, or run `stone setup`";

/** The checks that the rules ask for, those that lack their command included. */
export function chosenChecks({ rules: { project } }: Subject, only?: string[]): Definition[] {
  const { active, leftOut } = selectComponents(project);
  const all = project.catalogue.filter((definition) =>
    KINDS[definition.kind].renderedAs === "gate-step" &&
    (active.includes(definition) || leftOut.includes(definition))
  );
  const names = all.map(({ id }) => checkName(id));
  const wanted = only?.map((name) => checkName(name.toLowerCase())) ?? names;
  const unknown = only?.length === 0 ? "" : wanted.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw usageError(
      `Cannot run the check "${unknown}": the rules do not switch it on`,
      names.length > 0 ? `Choose from ${names.join(", ")}` : HOW_TO_ADD_CHECKS,
    );
  }
  return all.filter(({ id }) => wanted.includes(checkName(id)));
}

/** Why a check does not run on this change; undefined if it does. */
export function reasonToSkip(subject: Subject, { id, needs }: Definition): string | undefined {
  const { rules: { project: { config } }, candidate: { base }, pullRequest } = subject;
  if (!subject.active.has(id)) return `${needs[0]} is not set`;
  const { body, labels } = pullRequest;
  if (config.adoption === "opt-in" && (body ?? labels) !== undefined) {
    const optedIn = namedProfile(pullRequest) || labels?.some((l) => /^cornerstone$/i.test(l));
    if (!optedIn) return 'not opted in by a line "Profile: <id>" or the label "cornerstone"';
  }
  const bases = config.ci.branches;
  if (PER_BASE.includes(id) && bases && base?.branch && !bases.includes(base.branch)) {
    return `ci.branches does not list ${base.branch}`;
  }
  return undefined;
}

/** A warning for each file of the rules that the branch changes, since that has no effect yet. */
export function ruleChanges({ rules, changes, candidate }: Subject): GateFinding[] {
  if (rules.from !== "base") return [];
  const paths = new Set(changes.flatMap(({ path, oldPath }) => [oldPath, path]));
  return [...paths].filter(isRulesFile).map((path) => ({
    level: "warning",
    path,
    check: "rules",
    message: `This branch changes the rules, and is judged by those of ${candidate.base!.name}`,
    hint: "The change takes effect once it is merged",
  }));
}

/** Notices for a run that judges less than the person may think. */
export function remarks(
  { rules: { project }, pullRequest, candidate, commits }: Subject,
): string[] {
  const named = namedProfile(pullRequest);
  const unknown = (pullRequest.body ?? pullRequest.labels) === undefined;
  const found: string[] = [];
  const { active, leftOut } = selectComponents(project);
  if (![...active, ...leftOut].some(({ id }) => id.startsWith("check."))) {
    return [`The config switches on no check, so nothing is judged. ${HOW_TO_ADD_CHECKS}`];
  }
  if (commits.length === 0) {
    found.push(`No commit is new since ${candidate.base?.name}. To judge older ones, pass --base`);
  }
  if (named && !project.config.profiles.includes(named)) {
    found.push(`The pull request names the profile "${named}", which the config does not list`);
  }
  if (project.config.adoption === "opt-in" && unknown) {
    found.push("Adoption is opt-in: with no --body or --labels, the change counts as opted in");
  }
  return found;
}
