import type { Project } from "../config/project.ts";
import type { Problem } from "../platform/errors.ts";
import { planRender } from "./plan.ts";

/** Where the work tree differs from a fresh render: edits by hand, and files that are out of date. */
export function driftProblems(project: Project): Problem[] {
  const { drift, changes } = planRender(project);
  const edits = drift.map(({ ids, path, cause }): Problem => ({
    level: "error",
    path,
    check: "drift",
    message: cause === "foreign"
      ? `${ids.join(", ")} would replace this file, which stone did not write`
      : `${ids.join(", ")} was edited by hand`,
    hint: `Run \`stone render --keep ${ids[0]}\` or \`stone render --discard ${ids[0]}\``,
  }));
  // While there is drift, the other changes follow from it or wait for it.
  if (edits.length > 0) return edits;
  return changes.map(({ path, action }) => ({
    level: "error",
    path,
    check: "drift",
    message: action === "remove"
      ? "The file is no longer configured"
      : "The file is out of date with the config",
    hint: "Run `stone render`",
  }));
}
