// Which role may edit which path. The hook and the gate both ask here, so they cannot disagree.
import { listOf, pathPattern } from "../platform/fields.ts";
import { splitFrontMatter } from "../platform/front_matter.ts";
import { type PathMatcher, pathMatcher } from "../platform/glob.ts";
import { parseWith } from "../platform/schema.ts";
import * as v from "../platform/valibot.ts";
import { parseYaml } from "../platform/yaml.ts";
import { allAdapters, loadAdapter } from "./adapters.ts";
import type { Config } from "./config.ts";
import { HOME, type RepoFiles, SHARED_INSTRUCTIONS } from "./layout.ts";
import {
  type Area,
  DEFAULT_ROLE,
  type Grant,
  ownRoleFiles,
  type ProtectedArea,
  shippedRoles,
} from "./roles.ts";

/** The protected areas, each with the words for a path in it. */
const PROTECTED: Record<ProtectedArea, string> = {
  settings: "is a setting of stone, git or a harness",
  instructions: "is an instruction file",
  tests: "is a test",
  checks: "is part of the checks",
  specs: "is a spec",
};

/** Why a role may not edit a path. */
export interface Refusal {
  /** The protected area that holds the path; absent if the path is only not the role's. */
  area?: ProtectedArea;
  /** Follows the path in a sentence: `is a test, which the implementer may not edit`. */
  reason: string;
  /** What to do instead. */
  instead: string;
}

export interface Circumstances {
  /** The branch that is worked on. */
  branch?: string;
  /** True where the file system ignores letter case. */
  ignoreCase?: boolean;
}

/** Paths are relative to the repo root, with `/`. Role names are lower-case. */
export interface Permissions {
  /** Undefined if the role may edit the path. A role that is not known has the default's limits. */
  refusal(role: string, path: string): Refusal | undefined;
  protectedArea(path: string): ProtectedArea | undefined;
}

/** The role of a tool call or commit that names none; undefined if it is a person's. */
export function unattributedRole({ commits }: Config): string | undefined {
  return commits.unattributed === "person" ? undefined : DEFAULT_ROLE;
}

export function loadPermissions(
  files: RepoFiles,
  config: Config,
  { branch, ignoreCase }: Circumstances = {},
): Permissions {
  const patterns = remembered((area: Area) => areaPatterns(files, config, area));
  const matcher = remembered((area: Area) => pathMatcher(patterns(area), ignoreCase));
  const find = (areas: readonly Area[], path: string): ProtectedArea | undefined =>
    areas.find((area) => matcher(area)(path)) as ProtectedArea | undefined;

  const limitsOf = remembered((name: string): Limits => {
    const shipped = shippedRoles().get(name);
    const role = shipped ?? shippedRoles().get(DEFAULT_ROLE)!;
    const grant: Grant = role.exceptions?.find((exception) =>
      exception.without
        ? patterns(exception.without).length === 0
        : branch?.startsWith(exception.branch!)
    ) ?? role;
    const own = ownWrites(files, name);
    const writes = own ?? grant.writes.filter((area) =>
      area !== "tasks"
    ).flatMap(patterns);
    const keepsTasks = (own ?? grant.writes).length > 0;
    const selfMade = own !== undefined && !shipped;
    return {
      writes,
      mayWrite: pathMatcher(writes, ignoreCase),
      keepsTasks,
      never: ["settings", "instructions", ...(selfMade ? [] : grant.never ?? [])],
      instead: selfMade ? "Describe the change in your report" : role.instead,
    };
  });

  return {
    protectedArea: (path) => find(Object.keys(PROTECTED) as Area[], path),
    refusal(role, path): Refusal | undefined {
      const limits = limitsOf(role);
      const area = find(limits.never, path);
      if (area) return protectedRefusal(role, area, limits);
      if (limits.mayWrite(path) || (limits.keepsTasks && matcher("tasks")(path))) return undefined;
      const allowed = limits.writes.length > 0 ? `only ${limits.writes.join(", ")}` : "no file";
      return { reason: `is not for the ${role}, who may edit ${allowed}`, instead: limits.instead };
    },
  };
}

/** A role's grant, worked out for one repo and branch. */
interface Limits {
  writes: string[];
  mayWrite: PathMatcher;
  keepsTasks: boolean;
  never: Area[];
  instead: string;
}

function protectedRefusal(role: string, area: ProtectedArea, limits: Limits): Refusal {
  const forAll = area === "settings" || area === "instructions";
  const instead = forAll
    ? "Ask a person to make this change"
    : area === "specs"
    ? "Specs come from a plan's spec delta, through `stone spec apply`"
    : limits.instead;
  const who = forAll ? "no role may" : `the ${role} may not`;
  return { area, reason: `${PROTECTED[area]}, which ${who} edit`, instead };
}

function areaPatterns(files: RepoFiles, config: Config, area: Area): string[] {
  const withAnyId = (path: string): string => path.replaceAll("{id}", "*");
  switch (area) {
    case "everything":
      return ["."];
    case "settings":
      return [
        HOME,
        ".git/config",
        ".git/hooks",
        ...config.harness.flatMap((id) => loadAdapter(files, id.toLowerCase())?.protected ?? []),
      ];
    case "instructions":
      if (!config.protect_instruction_files) return [];
      return [SHARED_INSTRUCTIONS, ...allAdapters(files).flatMap((a) => a.instruction_files)]
        .map((name) => `**/${name}`);
    case "tasks":
      return ["stele", "**/stele/tasks", "**/stele/*.md"];
    case "tickets":
      return config.tickets.path ? [withAnyId(config.tickets.path)] : [];
    default:
      return [config.paths[area]].flat().map(withAnyId);
  }
}

/** Reads the one file, not the whole catalogue, since the hook has no time for that. */
function ownWrites(files: RepoFiles, role: string): string[] | undefined {
  const path = ownRoleFiles(files).get(role);
  if (path === undefined) return undefined;
  const source = parseYaml(splitFrontMatter(files.read(path) ?? "").head ?? "", path, 2);
  if (source.data === null) return undefined;
  return parseWith(v.looseObject({ writes: v.optional(listOf(pathPattern)) }), source).writes;
}

function remembered<K, V>(make: (key: K) => V): (key: K) => V {
  const made = new Map<K, V>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key)!;
  };
}
