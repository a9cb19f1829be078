import { startAdoption } from "../../adopt/start.ts";
import { applyChanges } from "../../core/file_change.ts";
import { requireRepoRoot } from "../../git/root.ts";
import { plural } from "../../platform/text.ts";
import { print, printJson } from "../../ui/terminal.ts";
import { usageOf } from "../../usage/report.ts";
import { noteProblems } from "../_problems.ts";
import { printUsage } from "./print.ts";

interface Flags {
  sessions?: string[];
  anyRepo?: boolean;
  since?: string;
  save?: boolean;
  json?: boolean;
}

export async function runUsage({ sessions, anyRepo, since, save, json }: Flags): Promise<void> {
  const root = requireRepoRoot();
  const { project } = await startAdoption(root);
  const { report, unsaved } = await usageOf(project, { paths: sessions, anyRepo, since });
  const files = unsaved.changes.map(({ path }) => path);
  if (save) applyChanges(root, unsaved.changes);
  if (json) {
    return printJson({
      ...report,
      saved: save ? { sessions: unsaved.sessions, files } : undefined,
    });
  }
  noteProblems(report.warnings);
  printUsage(report);
  if (!save) return;
  print(
    files.length === 0
      ? "\nThere are no new counts to save."
      : `\nSaved the counts of ${plural(unsaved.sessions, "session")}. Commit ${files.join(", ")}.`,
  );
}
