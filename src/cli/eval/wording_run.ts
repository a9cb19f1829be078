import { loadProject } from "../../config/project.ts";
import { applyChanges } from "../../core/file_change.ts";
import { planNewWording, planUseOfWording } from "../../eval/wordings/edit.ts";
import { requireRepoRoot } from "../../git/root.ts";
import { withLock } from "../../platform/lock.ts";
import { printChanges } from "../../ui/file_changes.ts";
import { print, printJson } from "../../ui/terminal.ts";

export interface WordingOptions {
  use?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export function wordingCommand(id: string, name: string, options: WordingOptions): void {
  const { use, dryRun, json } = options;
  const root = requireRepoRoot();
  const plan = () => (use ? planUseOfWording : planNewWording)(loadProject(root), id, name);
  const { changes, path } = dryRun ? plan() : withLock(root, () => {
    const planned = plan();
    applyChanges(root, planned.changes);
    return planned;
  });
  if (json) return printJson({ changes: changes.map(({ path, action }) => ({ path, action })) });
  printChanges(changes, { dryRun, diff: dryRun });
  if (dryRun) return;
  print(
    use
      ? `The text that it had is kept in ${path}.\nNext: run \`stone render\`, and then ` +
        `\`stone eval ${id}\`. A winner tends to look better than it is, so the new text needs ` +
        "trials of its own."
      : `Next: edit it, and run \`stone eval ${id} --wordings\`.`,
  );
}
