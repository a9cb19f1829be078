import { POINTER } from "../../src/tasks/pointer.ts";
import { TestRepo, TODAY } from "./repo.ts";

/** A task file as a person would write it. */
export function taskFile(number: number, status = "todo", body = "", head = ""): string {
  return `---\nid: T-${String(number).padStart(4, "0")}\ntitle: Task ${number}\nstatus: ${status}
last_modified_by: other@model\nupdated_at: ${TODAY.slice(0, 8)}01T09:00Z\n${head}---\n${body}`;
}

export function openStep(number: number, files: string, more = ""): string {
  return `\n### ${number}. Step ${number}  [open]\n\n- files: ${files}\n- intent: do it\n${more}`;
}

/** A repo whose `stele/tasks/` holds these files. */
export function recordOf(
  tasks: Record<string, string>,
  files: Record<string, string> = {},
): TestRepo {
  const entries = Object.entries(tasks).map(([name, text]) => [`stele/tasks/${name}`, text]);
  return TestRepo.create({
    "AGENTS.md": `${POINTER.begin}\nSee stele/.\n${POINTER.end}\n`,
    "stele/tasks/done/.gitkeep": "",
    ...Object.fromEntries(entries),
    ...files,
  });
}
