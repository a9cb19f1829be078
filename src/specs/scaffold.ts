// New plans, deltas and personas files, from `templates/documents/`.
import type { Config } from "../config/config.ts";
import type { FileChange } from "../core/file_change.ts";
import type { RepoFiles } from "../core/layout.ts";
import { assetText } from "../core/assets.ts";
import type { Data } from "../platform/data.ts";
import { StoneError, usageError } from "../platform/errors.ts";
import { closest } from "../platform/suggest.ts";
import { fillTemplate } from "../core/template.ts";
import { oneLine } from "./_markdown.ts";
import { requireDeltas } from "./apply.ts";
import { isAssumed } from "./checks.ts";
import { parseDelta, type RequirementChange } from "./delta.ts";
import { withHead } from "./delta_head.ts";
import { findPersona, readPersonas } from "./personas.ts";
import { planPath } from "./plan_files.ts";
import {
  fingerprint,
  liveRequirement,
  nextNumber,
  readSpecState,
  type SpecState,
} from "./replay.ts";

export interface NewPlan {
  title?: string;
  personas?: string[];
  /** Capabilities that each gain a requirement. */
  add?: string[];
  /** Requirement ids. */
  modify?: string[];
  remove?: string[];
}

function template(name: string, values: Data = {}): string {
  return fillTemplate(assetText(`templates/documents/${name}.md`)!, values);
}

/** The plan if it is absent, and a delta if `wanted` names a change. Nothing is replaced. */
export function newPlanFiles(
  files: RepoFiles,
  config: Config,
  id: string,
  wanted: NewPlan,
): FileChange[] {
  if (!/^[\p{L}\d][\p{L}\d_.-]{0,99}$/u.test(id) || /\.(?:md|spec|decisions)$|\.\./i.test(id)) {
    throw usageError(`Cannot use "${id}" as the id of a plan`, "Use a ticket id such as SHOP-12");
  }
  const state = readSpecState(files, config);
  const existing = state.plans.find((plan) => plan.id.toLowerCase() === id.toLowerCase());
  const hasChange = [wanted.add, wanted.modify, wanted.remove].some((list) => list?.length);
  const [plan, delta] = (["plan", "delta"] as const).map((part) =>
    planPath(config, existing?.id ?? id, part)
  );
  const taken = hasChange ? delta : plan;
  if (files.read(taken) !== undefined) {
    throw new StoneError(`Cannot write "${taken}": it exists`, {
      hint: "Edit it, or choose another id",
    });
  }
  const edits: FileChange[] = [];
  if (files.read(plan) === undefined) {
    edits.push({ path: plan, action: "create", after: planText(files, config, id, wanted) });
  }
  if (hasChange) {
    requireDeltas(config);
    edits.push({ path: delta, action: "create", after: deltaText(state, wanted) });
  }
  return edits;
}

/** The change that creates the file from its template. It is an error if the file exists. */
export function newPersonasFile(files: RepoFiles, { paths }: Config): FileChange {
  if (files.read(paths.personas) === undefined) {
    return { path: paths.personas, action: "create", after: template("personas") };
  }
  throw new StoneError(`Cannot write "${paths.personas}": it exists`, {
    hint: "Add a section to it for each new persona",
  });
}

function planText(files: RepoFiles, config: Config, id: string, wanted: NewPlan): string {
  const file = readPersonas(files, config);
  const personas = (wanted.personas ?? []).filter((name) => name.toLowerCase() !== "none")
    .map((name) => findPersona(file, name));
  const ids = personas.map((persona) => persona.id).join(", ");
  return template("plan", {
    id,
    title: oneLine(wanted.title ?? ""),
    personas: ids || "none",
    assumed: personas.every(isAssumed) ? ids : "",
  });
}

function deltaText(state: SpecState, { add = [], modify = [], remove = [] }: NewPlan): string {
  const [blank] = parseDelta(template("delta"), "").changes;
  const used: RequirementChange[] = [
    ...state.requirements.values(),
    ...state.pending.flatMap((d) => d.changes),
  ];
  const added = add.map((capability) => {
    if (!/^[a-z][a-z0-9-]*$/.test(capability)) {
      throw usageError(
        `Cannot use "${capability}" as a capability`,
        "Use lower-case letters, digits and hyphens, such as cart. stone picks the number",
      );
    }
    const number = nextNumber(used, capability);
    used.push({ ...blank, capability, number });
    return { ...blank, id: `${capability}.R${number}` };
  });
  const base: Record<string, string> = {};
  const take = (id: string): RequirementChange => {
    const live = liveRequirement(state.requirements, id);
    if (!live) {
      const near = closest(id, [...state.requirements.keys()].filter((other) => other !== id));
      throw new StoneError(`Cannot find the requirement "${id}" in the specs`, {
        hint: near ? `Did you mean "${near}"?` : "Name it as <capability>.R<n>",
      });
    }
    if (base[id]) throw usageError(`Cannot change ${id} twice`, "Name it once");
    base[id] = fingerprint(live);
    return live;
  };
  const changes = [
    ...added,
    ...modify.map((id) => ({ ...take(id), action: "MODIFIED" })),
    ...remove.map((id) => ({ ...take(id), action: "REMOVED", body: "TODO(the reason)" })),
  ];
  return withHead(template("delta", { changes }), { applyOrder: undefined, base });
}
