// Where plans and their deltas are.
import { type Config, folderBase } from "../config/config.ts";
import type { RepoFiles } from "../core/layout.ts";
import { StoneError } from "../platform/errors.ts";
import { closest } from "../platform/suggest.ts";
import { compareText, escapeRegExp } from "../platform/text.ts";

export interface PlanFiles {
  id: string;
  /** The path of each file that exists. */
  plan?: string;
  delta?: string;
  progress?: string;
}

const ENDINGS = { delta: ".spec.md", progress: ".progress.json", plan: ".md" } as const;
const NOT_A_PLAN = /^[._]|^(?:readme|index|template)\.md$|\.decisions\.md$/i;

/** The path of one of a plan's files, from the repo root. It need not exist. */
export function planPath(config: Config, id: string, part: keyof typeof ENDINGS): string {
  return `${config.paths.plans.split("{id}").join(id)}${id}${ENDINGS[part]}`;
}

/** Every id that has a plan or a delta, in order. */
export function listPlans(files: RepoFiles, config: Config): PlanFiles[] {
  const plans = new Map<string, PlanFiles>();
  const parts = Object.keys(ENDINGS) as (keyof typeof ENDINGS)[];
  for (const [folder, owner] of planFolders(files, config.paths.plans)) {
    for (const name of files.list(folder.slice(0, -1))) {
      const part = parts.find((key) => name.toLowerCase().endsWith(ENDINGS[key]));
      if (!part || NOT_A_PLAN.test(name)) continue;
      const id = name.slice(0, -ENDINGS[part].length);
      // Notes may lie beside a plan in its own folder, but no delta is passed over.
      if (owner !== undefined && id !== owner && part !== "delta") continue;
      const key = plans.get(id)?.[part] ? folder + id : id;
      plans.set(key, { ...plans.get(key), id: key, [part]: folder + name });
    }
  }
  const isNote = ({ id, delta }: PlanFiles): boolean =>
    !delta && /\.[a-z]+$/.test(id) && plans.has(id.replace(/\.[a-z]+$/, ""));
  return [...plans.values()].filter((found) => (found.plan || found.delta) && !isNote(found))
    .sort((a, b) => compareText(a.id, b.id));
}

/** The plan that a user names: by its id in any case, or by the path of one of its files. */
export function findPlan(plans: readonly PlanFiles[], name: string, config: Config): PlanFiles {
  const id = name.replace(/^.*[\\/]/, "").replace(/(?:\.spec)?\.md$/i, "");
  const found = plans.find((plan) => plan.id === name) ?? plans.find((plan) => plan.id === id) ??
    plans.find((plan) => plan.id.toLowerCase() === id.toLowerCase());
  if (found) return found;
  const near = closest(id, plans.map((plan) => plan.id));
  throw new StoneError(`Cannot find the plan "${id}" in "${config.paths.plans}"`, {
    hint: near ? `Did you mean "${near}"?` : "Start one with `stone spec new <plan>`",
  });
}

/** Each folder that holds plans, and the id that it is for where the config's path has `{id}`. */
function planFolders(files: RepoFiles, pattern: string): [string, string | undefined][] {
  if (!pattern.includes("{id}")) return [[pattern, undefined]];
  const base = folderBase(pattern);
  const step = pattern.slice(base.length).split("/")[0];
  const named = new RegExp(`^${step.split("{id}").map(escapeRegExp).join("(.+)")}$`);
  return files.list(base.slice(0, -1)).flatMap((name) => {
    const id = named.exec(name)?.[1];
    return id === undefined ? [] : [[pattern.split("{id}").join(id), id]];
  });
}
