import { writeLatestPage } from "../../audit/page/write.ts";
import { requireRepoRoot } from "../../git/root.ts";
import { print, printJson } from "../../ui/terminal.ts";
import type { AuditFlags } from "./flags.ts";

export function pageCommand({ html, json }: AuditFlags & { html?: string }): void {
  const result_file = writeLatestPage(requireRepoRoot(), html!);
  if (json) printJson({ result_file, html });
  else print(`Result: ${result_file}\nPage: ${html}`);
}
