import { lostHooks } from "../gate/git_hooks.ts";
import type { DoctorFinding } from "./finding.ts";

/** A warning for each git hook that stone was installed in, and is no longer. */
export function gitHookFindings(root: string): DoctorFinding[] {
  return lostHooks(root).map((hook) => ({
    check: "git-hooks",
    level: "warning",
    message: `Git's ${hook} hook no longer runs stone: something replaced it, as ` +
      "`pre-commit install --overwrite` does",
    hint:
      "Run `stone gate --install-hooks`, or `stone gate --remove-hooks` to do without the hooks",
  }));
}
