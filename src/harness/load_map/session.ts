import { join, posix } from "node:path";
import { valueAt } from "../../platform/data.ts";
import { type Problem, problemsOf } from "../../platform/errors.ts";
import { readSettings } from "../settings.ts";
import type { Loads, Setting } from "./schema.ts";
import type { Tree } from "./tree.ts";

/** One harness that starts in one folder, while its map is made. */
export interface Session {
  tree: Tree;
  /** The harness's name in a sentence. */
  name: string;
  loads: Loads;
  /** From the root, which is the empty string. */
  start: string;
  /** The harness's folder in the user's home, where the user's own settings count. */
  home?: string;
  problems: Problem[];
}

/** Each folder from the root down to `folder`. */
export function chainTo(folder: string): string[] {
  const steps = folder.split("/").filter(Boolean);
  return ["", ...steps.map((_, index) => steps.slice(0, index + 1).join("/"))];
}

/** The result of `work`, or undefined and a problem where it cannot read the file at `path`. */
export function reading<T>(session: Session, path: string, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    for (const problem of problemsOf(error, path)) {
      session.problems.push({ ...problem, level: "warning", check: "unreadable" });
    }
    return undefined;
  }
}

/** A setting's value, with its files named from `folder`; undefined where none of them sets it. */
export function settingValue(session: Session, setting?: Setting, folder: string = ""): unknown {
  const { tree, home } = session;
  for (const file of setting?.in ?? []) {
    const path = file.startsWith("~/")
      ? home && join(home, file.slice(2))
      : tree.real(posix.join(folder, file));
    const data = path && reading(session, path, () => readSettings(tree.root, path)?.data);
    const value = valueAt(data, setting!.key);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** A setting that holds one text or a list of them. */
export function settingTexts(session: Session, setting?: Setting): string[] {
  return [settingValue(session, setting)].flat().filter((item) => typeof item === "string");
}
