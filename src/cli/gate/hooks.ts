import { applyGitHooks, type GitHooksPlan, planGitHooks } from "../../gate/git_hooks.ts";
import { requireRepoRoot } from "../../git/root.ts";
import { withLock } from "../../platform/lock.ts";
import { toLf } from "../../platform/text.ts";
import { paintDiff, unifiedDiff } from "../../ui/diff.ts";
import { note, print, printJson } from "../../ui/terminal.ts";
import type { GateFlags } from "./flags.ts";

const DONE = { create: "created", update: "updated", remove: "removed", move: "moved" };

export function changeHooks({ installHooks, dryRun = false, json }: GateFlags): void {
  const root = requireRepoRoot();
  const plan = withLock(root, () => {
    const planned = planGitHooks(root, installHooks ? "install" : "remove");
    if (!dryRun) applyGitHooks(root, planned);
    return planned;
  });
  if (json) return printJson({ dry_run: dryRun, ...plan });
  printHooksPlan(plan, dryRun);
  if (plan.changes.length > 0) return;
  print(`stone gate: the hooks are ${installHooks ? "already" : "not"} installed.`);
}

function printHooksPlan({ changes, notices }: GitHooksPlan, dryRun: boolean): void {
  for (const { path, action, to, before = "", after = "" } of changes) {
    print(`${dryRun ? `would ${action}` : DONE[action]} ${path}${to ? ` to ${to}` : ""}`);
    if (dryRun && !to) print(paintDiff(unifiedDiff(toLf(before), toLf(after), path, path)));
  }
  for (const notice of notices) note(`notice: ${notice}`);
}
