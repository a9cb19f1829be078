import { join } from "node:path";
import { briefingText } from "../../tasks/briefing.ts";
import { lookForTaskFolder } from "../../tasks/folder.ts";
import { resume } from "../../tasks/resume.ts";
import { print, printJson } from "../../ui/terminal.ts";
import { exitWith } from "../_command.ts";
import type { Flags } from "./_shared.ts";

export function runResume({ root, json }: Flags): void {
  const folder = lookForTaskFolder(root);
  if (!folder) {
    const message = "There is no stele/ here, so there is nothing to resume from";
    exitWith(2);
    return json ? printJson({ error: { message, problems: [] } }) : print(message);
  }
  const report = resume(folder);
  if (json) printJson({ root: join(folder.project, folder.name), ...report });
  else print(briefingText(report));
}
