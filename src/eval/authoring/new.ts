import { defaultEvalFolder } from "../../config/catalogue.ts";
import type { Project } from "../../config/project.ts";
import { assetText } from "../../core/assets.ts";
import { applyChanges, type FileChange, fileChange, textChange } from "../../core/file_change.ts";
import { KINDS } from "../../core/kinds.ts";
import { fillTemplate } from "../../core/template.ts";
import { loadManifest } from "../../manifest/manifest.ts";
import { type Data, valueAt } from "../../platform/data.ts";
import { StoneError, usageError } from "../../platform/errors.ts";
import { readText } from "../../platform/files.ts";
import { withLock } from "../../platform/lock.ts";
import { resolveInside } from "../../platform/paths.ts";
import { closest } from "../../platform/suggest.ts";
import { parseYaml } from "../../platform/yaml.ts";
import { assetChanges, findEvalFolder } from "../scenarios/folder.ts";
import { SCENARIOS_FILE } from "../scenarios/load.ts";
import { NO_ROLE } from "../scenarios/schema.ts";
import { findSubject, type Subject } from "../subject.ts";

export interface Started {
  /** The scenarios file, from the repo root. */
  path: string;
  /** `shipped`: a copy of the eval in the binary. `example`: one scenario that shows the form. */
  from: "shipped" | "example";
}

/** Where a component's scenarios are or would be, and the text that the repo has there. */
export interface SuiteFile {
  folder: string;
  path: string;
  shipped: boolean;
  text: string | undefined;
}

/** Starts an eval in the repo. It never replaces a scenario. */
export function startEval(project: Project, id: string, guidance: boolean): Started {
  if (!guidance) requireSubject(project, id);
  else if (!/^[a-z][\w.-]*$/i.test(id)) {
    throw usageError(`Cannot use "${id}" as an id`, "Write it like guidance.writing");
  }
  return withLock(project.root, () => {
    const { folder, path, shipped, text } = placeOf(project, id);
    if (shipped) {
      // The scenarios come last: until they are there, a second run starts the eval again.
      const isLast = (change: FileChange): number => Number(change.path === path);
      applyChanges(project.root, assetChanges(folder).sort((a, b) => isLast(a) - isLast(b)));
      return { path, from: "shipped" };
    }
    const example = fillTemplate(assetText("templates/authoring/scenarios.yaml")!, {
      id,
      role: defaultRole(project, id),
      guidance,
    });
    if (text !== undefined && text !== emptyScaffold(id)) {
      const count = [valueAt(parseYaml(text, path).data, "scenarios") ?? []].flat().length;
      throw new StoneError(`Cannot start the eval of ${id}: "${path}" is there already`, {
        hint: count > 0
          ? `Edit it, or run \`stone eval mine ${id}\` to add to it`
          : "Write its scenarios, or delete it first",
      });
    }
    const draft = `${folder}/variants/draft.md`;
    const needsDraft = guidance && project.files.read(draft) === undefined;
    applyChanges(project.root, [
      ...needsDraft ? [fileChange(draft, undefined, "The guidance to try.\n")] : [],
      textChange(project.root, path, example),
    ]);
    return { path, from: "example" };
  });
}

export function placeOf(project: Project, id: string): SuiteFile {
  const found = findEvalFolder(project, id);
  const named = loadManifest(project.files).manifest.components.find((entry) => entry.id === id)
    ?.eval;
  const folder = found?.path ?? (named || defaultEvalFolder(id)).replace(/\/+$/, "");
  const path = `${folder}/${SCENARIOS_FILE}`;
  return {
    folder,
    path,
    shipped: found?.shipped ?? false,
    text: readText(resolveInside(project.root, path), path),
  };
}

export function requireSubject(project: Project, id: string): Subject {
  const subject = findSubject(project, id);
  if (subject) return subject;
  const near = closest(
    id,
    [...project.catalogue, ...loadManifest(project.files).manifest.components].map((item) =>
      item.id
    ),
  );
  throw new StoneError(`There is no component "${id}"`, {
    hint: near
      ? `Did you mean "${near}"?`
      : "See `stone list`. To try text that is no component, use `stone eval new --guidance`",
  });
}

/** The head of a new scenarios file. */
export function emptySuite(project: Project, id: string): Data {
  return { component: id, role: defaultRole(project, id), scenarios: [] };
}

/** The file with no scenarios that release 2.0.0's `stone adopt` wrote for each component. */
export function emptyScaffold(id: string): string {
  return fillTemplate(assetText("templates/adopt/scenarios.yaml")!, { id });
}

/** A generated role plays its own eval. All else is measured in the team's plain session. */
function defaultRole({ catalogue }: Project, id: string): string {
  return catalogue.find((item) => item.id === id && KINDS[item.kind].isAgent)?.name ?? NO_ROLE;
}
