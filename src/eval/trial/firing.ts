// Whether the skill or agent under test was called on in a trial.
import { basename, dirname, extname } from "node:path";
import type { Check, Matcher } from "../../behaviour/check.ts";
import { occasionsIn } from "../../behaviour/monitor.ts";
import { kindRow } from "../../core/kinds.ts";
import { loadManifest } from "../../manifest/manifest.ts";
import { escapeRegExp } from "../../platform/text.ts";
import type { Conduct } from "../checks/behaviour.ts";
import type { Evaluation } from "../evaluation.ts";

const MAIN_FILE = "SKILL.md";

/** Undefined where the harness's output cannot show it. A skill also fires by being read. */
export async function hasFired(
  { project, subject: { id } }: Evaluation,
  { events = [], shows = [], workspace }: Conduct,
): Promise<boolean | undefined> {
  const [kind, ...rest] = id.split(".");
  const type = kindRow(kind).isAgent ? "agent" : "skill";
  const files = loadManifest(project.files).manifest.components.find((one) => one.id === id)?.files;
  const mains = files?.filter((path) => basename(path) === MAIN_FILE) ?? [];
  const names = [
    rest.join("."),
    ...mains.length > 0
      ? mains.map((path) => basename(dirname(path)))
      : files?.map((path) => basename(path, extname(path))) ?? [],
  ];
  const test = names.flatMap((name): Matcher[] => [
    { type, name: name.toLowerCase() },
    { type: "read", path: `(?:^|/)${escapeRegExp(`${name}/${MAIN_FILE}`)}$` },
  ]);
  const check: Check = {
    component: id,
    name: "fires",
    form: "always",
    when: [],
    test,
    since: [],
    summary: "",
    path: "",
  };
  const [{ followed }] = await occasionsIn([check], events, workspace);
  return followed || (shows.includes(type) ? false : undefined);
}
