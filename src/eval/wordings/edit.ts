// Starts a wording, and makes one the component's text.
import type { Project } from "../../config/project.ts";
import { type FileChange, textChange } from "../../core/file_change.ts";
import { StoneError, usageError } from "../../platform/errors.ts";
import { refuseUnknown } from "../../platform/suggest.ts";
import { requireSubject } from "../authoring/new.ts";
import { rewordingChanges } from "./in_place.ts";
import { currentWording, nameFault, readWording, wordingFiles, wordingsFolder } from "./load.ts";

export interface WordingPlan {
  changes: FileChange[];
  /** The wording file that holds the text which the component had. */
  path: string;
}

function open(project: Project, id: string) {
  const subject = requireSubject(project, id);
  const folder = wordingsFolder(project, subject);
  const files = wordingFiles(project, folder);
  // On some file systems, names that differ in case are one file.
  const isTaken = (name: string): boolean =>
    [...files.keys()].some((other) => other.toLowerCase() === name.toLowerCase());
  return { subject, folder, files, isTaken };
}

/** Plans a copy of the component's text, for a person to edit. It never replaces a wording. */
export function planNewWording(project: Project, id: string, name: string): WordingPlan {
  const fault = nameFault(name);
  if (fault) throw usageError(fault, "Choose another, such as short");
  const { subject, folder, isTaken } = open(project, id);
  const path = `${folder}/${name}.md`;
  if (isTaken(name)) {
    throw new StoneError(`Cannot start the wording ${name}: "${path}" is there already`, {
      hint: "Edit it, choose another name, or add --use to put it in place",
    });
  }
  return { path, changes: [textChange(project.root, path, currentWording(project, subject))] };
}

/** Plans to put a wording in place. The text that it replaces becomes a wording, so none is lost. */
export function planUseOfWording(project: Project, id: string, name: string): WordingPlan {
  const { subject, folder, files, isTaken } = open(project, id);
  refuseUnknown("wording", [name], [...files.keys()]);
  const wording = readWording(project, subject, name, files.get(name)!);
  if (!subject.adopted) {
    throw new StoneError(`Cannot put the wording ${name} in place: stone generates ${id}`, {
      hint: subject.definition!.definedIn
        ? `Paste it below the front matter of ${
          subject.definition!.definedIn
        }, and run \`stone render\``
        : `Paste it over the generated text, and run \`stone render --keep ${id}\``,
    });
  }
  let former = "previous";
  for (let copy = 2; isTaken(former); copy++) former = `previous-${copy}`;
  const path = `${folder}/${former}.md`;
  // In this order, both texts are on the disk wherever a kill falls.
  const changes = [
    textChange(project.root, path, currentWording(project, subject)),
    ...rewordingChanges(project, subject.adopted, wording),
    textChange(project.root, wording.path, undefined),
  ];
  return { path, changes };
}
