// Which earlier runs `--resume` goes on with.
import { basename } from "node:path";
import { loadManifest } from "../../manifest/manifest.ts";
import { StoneError } from "../../platform/errors.ts";
import { renderComponents } from "../../render/components.ts";
import { ROWS_FILE } from "../../results/row.ts";
import type { Recipe } from "../workspace/recipe.ts";
import type { RunRecord, StoredRun } from "./record.ts";
import type { RunRequest } from "./request.ts";

/** Goes up when the same repo and scenario can give another workspace than in the release before. */
export const WORKSPACE_FORM = 1;

/**
 * With no id, the runs of the newest command that did not finish. With an id, that component's
 * newest runs, so that a command can be repeated as it was with `--resume` added.
 */
export function runsToResume(
  stored: readonly StoredRun[],
  request: RunRequest,
  id?: string,
): StoredRun[] {
  const name = id && basename(id.replace(ROWS_FILE, ""));
  const named = stored.filter(({ folder }) => basename(folder) === name);
  if (named.length > 0) return named;
  const fitting = stored.filter(({ record }) =>
    (id === undefined || record.component === id) && fitsRequest(record, request) &&
    (request.shard === undefined || request.shard === record.settings.shard)
  );
  const newest = (id === undefined ? fitting.find(({ record }) => !record.finished) : undefined) ??
    fitting[0];
  return fitting.filter(({ record }) => record.started === newest.record.started);
}

/** True if the run is on a harness and a model that the request chooses, or it chooses none. */
export function fitsRequest(
  { harness, model }: RunRecord,
  { harnesses = [], models = [] }: RunRequest,
): boolean {
  return (harnesses.length === 0 || harnesses.some((given) => given.toLowerCase() === harness)) &&
    (models.length === 0 || models.includes(model) || models.includes(`${harness}:${model}`));
}

/** Trials of different text, scenarios or workspaces must not be counted together. */
export function refuseChanged(
  { folder, record: before }: StoredRun,
  now: RunRecord,
  recipe: Recipe,
): void {
  // The workspaces of another form differ in stone's own files, so their hashes say nothing.
  const isSameForm = before.workspaces === now.workspaces;
  const moved = isSameForm &&
    Object.keys(now.cells).some((cell) =>
      (before.cells[cell] ?? now.cells[cell]) !== now.cells[cell]
    );
  const changed = before.component_hash !== now.component_hash
    ? `the text of ${now.component} has`
    : before.scenarios_hash !== now.scenarios_hash
    ? "the scenarios have"
    : moved && "the config, another component or the commit in its workspaces has";
  if (changed) {
    throw new StoneError(`Cannot resume "${folder}": ${changed} changed since`, {
      hint: "Undo the change, or start a new run without --resume",
      exitCode: 2,
    });
  }
  if (isSameForm || isAllInstalled(recipe)) return;
  throw new StoneError(
    `Cannot resume "${folder}": another release of stone began it, and its trials had components that the repo has not installed`,
    {
      hint:
        `Start a new run without --resume. \`stone eval report ${folder}\` still reads this one`,
      exitCode: 2,
    },
  );
}

/** Release 2.0.0 gave a trial all that the config selects, whether or not the team had it. */
function isAllInstalled({ project, design }: Recipe): boolean {
  const installed = loadManifest(project.files).manifest.components.map(({ id }) => id);
  return renderComponents(project).components
    .every(({ definition: { id } }) => installed.includes(id) || design.varied.includes(id));
}
