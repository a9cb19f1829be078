// `.cornerstone/enforced/<id>.yaml`: a file of behaviour checks, with the text that they replace.
// The hook reads this copy alone, so an edit under `evals/` cannot loosen it.
import { type Check, type Matcher, matchersOf } from "../behaviour/check.ts";
import { compileFile } from "../behaviour/compile.ts";
import { ENFORCED_FOLDER, type RepoFiles } from "../core/layout.ts";
import { valueAt } from "../platform/data.ts";
import { type Problem, problemsOf } from "../platform/errors.ts";
import { parseYaml } from "../platform/yaml.ts";
import type { HookFile } from "./protocol_schema.ts";

export interface EnforcedRule {
  component: string;
  path: string;
  text: string;
  checks: Check[];
}

export function isEnforcedFile(name: string): boolean {
  return /^[^.].*\.yaml$/.test(name);
}

/** The rules that the hook holds. A file with an error gives none, and hides no other. */
export function loadEnforced(files: RepoFiles): { rules: EnforcedRule[]; errors: Problem[] } {
  const rules: EnforcedRule[] = [];
  const errors: Problem[] = [];
  for (const name of files.list(ENFORCED_FOLDER).filter(isEnforcedFile)) {
    const path = `${ENFORCED_FOLDER}/${name}`;
    try {
      const source = parseYaml(files.read(path) ?? "", path);
      const { component, checks, problems } = compileFile(source);
      errors.push(...problems.filter(({ level }) => level === "error"));
      const text = String(valueAt(source.data, "text") ?? "");
      if (component) {
        rules.push({
          component,
          path,
          text,
          checks: checks.filter(({ draft }) => !draft),
        });
      }
    } catch (error) {
      errors.push(...problemsOf(error, path));
    }
  }
  return { rules, errors };
}

/** The errors in the hook's files, and each accepted check under `evals/` that has parted from them. */
export function enforcedProblems(files: RepoFiles, accepted: () => readonly Check[]): Problem[] {
  const { rules, errors } = loadEnforced(files);
  const all = rules.length > 0 ? accepted() : [];
  const meaning = (checks: readonly Check[]): string =>
    JSON.stringify(checks.map((check) => ({ ...check, path: undefined })));
  const parted = rules.flatMap(({ component, path, checks }): Problem[] => {
    const own = all.filter((check) => check.component === component);
    if (own.length === 0 || checks.length === 0 || meaning(own) === meaning(checks)) return [];
    return [{
      level: "warning",
      path: own[0].path,
      message: `These checks differ from those that the hook enforces, in "${path}"`,
      hint: "Make the same change in both files",
    }];
  });
  return [...errors, ...parted];
}

/** Why no hook at all can enforce a check, as a clause; undefined if one can. */
export function formObstacle(check: Check): string | undefined {
  if (check.form === "followed_by" || check.form === "always") {
    return `"${check.form}" is broken by a call that never comes, so there is none to deny`;
  }
  const hasSay = matchersOf(check).some(({ type }) => type === "say");
  return hasSay ? '"say" is about the final text, which no hook on a tool call sees' : undefined;
}

/** Why one harness cannot enforce a check, as a clause; undefined if it can. */
export function obstacleTo(check: Check, hooks: HookFile | undefined): string | undefined {
  const general = formObstacle(check);
  if (general) return general;
  if (!hooks?.install.behaviour) return "stone has no behaviour hook for it";
  const { sees = [], unseen_tools: unseen = [] } = hooks;
  const blindSpot = (matcher: Matcher): string | undefined => {
    if (!sees.includes(matcher.type)) return `"${matcher.type}" events`;
    const isUnseen = matcher.type === "tool" && unseen.includes(matcher.name);
    return isUnseen ? `the tool "${matcher.name}"` : undefined;
  };
  const missed = matchersOf(check).map(blindSpot).find(Boolean);
  return missed && `its hook does not see ${missed}`;
}
