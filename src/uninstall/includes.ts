// The lines by which a GitLab pipeline takes in a job of stone's. They would break it once that is gone.
import type { Project } from "../config/project.ts";
import { isRecord, sameData, valueAt } from "../platform/data.ts";
import { unlessRefused } from "../platform/errors.ts";
import { splitLines, toLf, withLineEndsOf } from "../platform/text.ts";
import { parseYaml } from "../platform/yaml.ts";
import { updateYaml } from "../platform/yaml_edit.ts";
import { GITLAB_FILE } from "../setup/gitlab_pipeline.ts";
import type { Draft } from "./draft.ts";

/** The most lines that one entry is taken to have. */
const MAX_ENTRY_LINES = 12;

/** Takes out each include of a shipped job whose file the plan does not leave. */
export function removeIncludes(draft: Draft, { catalogue }: Project): void {
  const gone = catalogue.flatMap(({ providers }) => providers?.gitlab?.target ?? [])
    .filter((path) => draft.read(path) === undefined);
  for (const path of gone) {
    const text = draft.read(GITLAB_FILE);
    if (text?.includes(path)) draft.write(GITLAB_FILE, withoutInclude(text, path));
  }
}

function withoutInclude(text: string, path: string): string {
  const dataOf = (yaml: string): unknown =>
    unlessRefused(() => parseYaml(toLf(yaml), GITLAB_FILE).data ?? {});
  const data = dataOf(text);
  if (!isRecord(data)) return text;
  const { include = [], ...rest } = data;
  const all = [include].flat();
  const others = all.filter((entry) =>
    String(valueAt(entry, "local") ?? entry).replace(/^\.?\//, "") !== path
  );
  if (others.length === all.length) return text;
  const wanted = others.length > 0 ? { ...data, include: others } : rest;
  // Whole lines where they do the job, which leaves every other byte.
  const lines = splitLines(text);
  const at = lines.findIndex((line) => line.replace(/#.*/, "").includes(path));
  for (let count = 1; count <= MAX_ENTRY_LINES; count++) {
    for (let first = at; first > at - count && first >= 0; first--) {
      const comments = lines.slice(first, first + count).filter((line) => /^\s*#/.test(line));
      const cut = lines.toSpliced(first, count, ...comments).join("");
      if (sameData(dataOf(cut), wanted)) return cut;
    }
  }
  return withLineEndsOf(text, updateYaml(toLf(text), wanted, GITLAB_FILE));
}
