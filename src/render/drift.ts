import type { Project } from "../config/project.ts";
import { loadManifest } from "../manifest/manifest.ts";
import type { Problem } from "../platform/errors.ts";
import { readsAsWritten, VERSION } from "../platform/version.ts";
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
  const renderedBy = loadManifest(project.files).manifest.framework_version;
  const isUpgrade = renderedBy !== VERSION && readsAsWritten(renderedBy);
  return changes.map(({ path, action }): Problem => {
    const finding = { path, check: "drift", hint: "Run `stone render`" };
    // A newer stone words its files differently, which must not fail a repo that passed before.
    if (isUpgrade && action === "update") {
      const message = `stone ${renderedBy} rendered the file, and ${VERSION} would change it`;
      return { level: "warning", ...finding, message };
    }
    const message = action === "remove"
      ? "The file is no longer configured"
      : "The file is out of date with the config";
    return { level: "error", ...finding, message };
  });
}
