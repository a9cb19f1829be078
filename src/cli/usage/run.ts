import { applyChanges } from "../../core/file_change.ts";
import { requireRepoRoot } from "../../git/root.ts";
import { plural } from "../../platform/text.ts";
import { print, printJson } from "../../ui/terminal.ts";
import { projectToRead } from "../../usage/project.ts";
import { usageOf } from "../../usage/report.ts";
import { savedFiles } from "../../usage/saved.ts";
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
  const { report, unsaved } = await usageOf(projectToRead(root), {
    paths: sessions,
    anyRepo,
    since,
  });
  const changes = save ? savedFiles(unsaved) : [];
  const files = changes.map(({ path }) => path);
  applyChanges(root, changes);
  if (json) {
    return printJson({
      ...report,
      saved: save ? { sessions: unsaved.length, files } : undefined,
    });
  }
  noteProblems(report.warnings);
  printUsage(report);
  if (!save) return;
  print(
    files.length === 0
      ? "\nThere are no new counts to save."
      : `\nSaved the counts of ${plural(unsaved.length, "session")}. Commit ${files.join(", ")}.`,
  );
}
