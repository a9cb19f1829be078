import type { Problem } from "../../platform/errors.ts";

/** The most characters that the Agent Skills format allows in a description. */
export const DESCRIPTION_LIMIT = 1024;

/** Where a skill breaks the format. A lenient harness may load it all the same. */
export function skillProblems(path: string, description: string, fault?: Problem): Problem[] {
  const invalid: Problem[] = fault
    ? [{
      level: "warning",
      check: "skill",
      path,
      line: fault.line,
      message: "The front matter is not valid YAML, so a strict loader skips this skill",
      hint: "Put quotes around each value that has a colon or starts with a sign",
    }]
    : [];
  return [...invalid, ...descriptionProblems(path, description)];
}

/** A warning if a skill's description is too long, for the file at `path` that holds it. */
export function descriptionProblems(path: string, description: string): Problem[] {
  const { length } = [...description];
  if (length <= DESCRIPTION_LIMIT) return [];
  return [{
    level: "warning",
    check: "skill",
    path,
    message:
      `The description has ${length} characters, and a skill may have ${DESCRIPTION_LIMIT}: a harness may cut it or skip the skill`,
    hint: "Say when to use the skill, and move the rest into its body",
  }];
}
