// How many scenarios each check has, and how many it still needs.
import { type Check, checkId } from "../../behaviour/check.ts";
import { loadChecksAndDrafts } from "../../behaviour/checks.ts";
import type { Project } from "../../config/project.ts";
import type { Scenario } from "../../eval/scenarios/schema.ts";
import { LEAST_OCCASIONS } from "../design/design.ts";
import { loadPool } from "../pool.ts";
import { subjectsInFull } from "../subjects.ts";

/** More than an audit needs, since a probe may not bring its occasion about. */
export const WANTED_SCENARIOS = LEAST_OCCASIONS + 2;

export interface Covered {
  check: Check;
  /** The text of its component, and the file that holds that. */
  text: string;
  path?: string;
  /** How many were written to bring about its occasion, drafts among them. */
  scenarios: number;
}

/** The pool's scenarios, drafts too. */
export function pooled(root: string): Scenario[] {
  const suite = loadPool(root)?.suite;
  return suite ? [...suite.scenarios, ...suite.drafts] : [];
}

/** Each check, accepted or drafted, by which an audit could judge its component. */
export function coverageOf(project: Project, harness: string): Covered[] {
  const scenarios = pooled(project.root);
  const { checks } = loadChecksAndDrafts(project.files);
  return subjectsInFull(project, harness)
    .filter(({ sortable, subject }) => sortable && subject.sort !== "safety")
    .flatMap(({ subject, text }) =>
      checks.filter(({ component }) => component === subject.id).map((check) => ({
        check,
        text,
        path: subject.path,
        scenarios: scenarios.filter((scenario) => isWrittenFor(scenario, check)).length,
      }))
    );
}

/** A scenario that names a component, and none of its checks, is for all of them. */
function isWrittenFor({ probes = [], occasions = [] }: Scenario, check: Check): boolean {
  const own = occasions.filter((name) => name.startsWith(`${check.component}/`));
  return probes.includes(check.component) && (own.length === 0 || own.includes(checkId(check)));
}
