// Which role may edit which path. The hook and the gate both ask here, so they cannot disagree.
import { HOME, type RepoFiles, SHARED_INSTRUCTIONS } from "../core/layout.ts";
import {
  type Area,
  DEFAULT_ROLE,
  type Grant,
  ownRoleFiles,
  type ProtectedArea,
  type Role,
  shippedRoles,
} from "../core/roles.ts";
import { allAdapters, loadAdapter } from "../harness/adapters.ts";
import { splitFrontMatter } from "../markdown/front_matter.ts";
import { listOf, pathPattern } from "../platform/fields.ts";
import { isGlob, pathMatcher } from "../platform/glob.ts";
import { parseWith } from "../platform/schema.ts";
import * as v from "../platform/valibot.ts";
import { parseYaml } from "../platform/yaml.ts";
import type { Config } from "./config.ts";

/** The protected areas, each with the words for a path in it. */
const PROTECTED: Record<ProtectedArea, string> = {
  settings: "is a setting of stone, git or a harness",
  instructions: "is an instruction file",
  tests: "is a test",
  checks: "is part of the checks",
  specs: "is a spec",
};

/** A role that the repo defines, with its own `writes`. */
const OWN_ROLE: Omit<Role, "job"> = { writes: [], instead: "Describe the change in your report" };

/** Why a role may not edit a path. */
export interface Refusal {
  /** The protected area that holds the path; absent if the path is only not the role's. */
  area?: ProtectedArea;
  /** Follows the path in a sentence: `is a test, which the implementer may not edit`. */
  reason: string;
  /** What to do instead. */
  instead: string;
}

/** The first rule whose patterns match a path decides. One with no refusal allows it. */
export interface Rule {
  patterns: string[];
  refusal?: Refusal;
  /** It allows a task record, which may lie in any folder. */
  taskRecord?: boolean;
  /** It matches in any letter case, since some disks take `Tests` and `tests` for one name. */
  anyCase?: boolean;
  /** It allows a file, but for one part. */
  limit?: InlineLimit;
}

/** A path outside a protected area that decides what the area holds. */
export interface IndirectPath {
  path: string;
  area: ProtectedArea;
  /** A clause: `AGENTS.md imports it`. */
  how: string;
}

/** Only the gate sees what an edit did to a file, so only it holds a role to this. */
interface InlineLimit {
  part: "tests" | "code";
  refusal: Refusal;
}

/** What the rules depend on, besides the config. */
interface Circumstances {
  /** The wider rights of a spike apply only if this names one. */
  branch?: string;
  indirect?: readonly IndirectPath[];
}

/** Paths are relative to the repo root, with `/`. Role names are lower-case. */
export interface Permissions {
  /** Undefined if the role may edit the path. A role that is not known has the default's limits. */
  refusal(role: string, path: string): Refusal | undefined;
  protectedArea(path: string): ProtectedArea | undefined;
  /** In a file of `paths.inline_tests` that the role may edit, the part that it must leave. */
  inlineLimit(role: string, path: string): InlineLimit | undefined;
}

/** The role of a tool call or commit that names none; undefined if it is a person's. */
export function unattributedRole({ commits }: Config): string | undefined {
  return commits.unattributed === "person" ? undefined : DEFAULT_ROLE;
}

/** What each role may write. */
export function loadPermissions(
  files: RepoFiles,
  config: Config,
  circumstances: Circumstances = {},
): Permissions {
  const firstRule = (rules: Rule[]): (path: string) => Rule | undefined => {
    const matchers = rules.map(({ patterns, anyCase }) => pathMatcher(patterns, anyCase));
    return (path) => rules[matchers.findIndex((matches) => matches(path))];
  };
  const ofRole = remembered((role: string) =>
    firstRule(roleRules(files, config, role, circumstances))
  );
  const ofAreas = firstRule(
    (Object.keys(PROTECTED) as ProtectedArea[]).flatMap((area) =>
      areaRules(files, config, protectedRefusal(DEFAULT_ROLE, area, ""), circumstances)
    ),
  );
  return {
    refusal: (role, path) => ofRole(role)(path)?.refusal,
    inlineLimit: (role, path) => ofRole(role)(path)?.limit,
    protectedArea: (path) => ofAreas(path)?.refusal?.area,
  };
}

/** What a role may edit in this repo. The last rule matches every path. */
export function roleRules(
  files: RepoFiles,
  config: Config,
  name: string,
  { branch = "", indirect = [] }: Circumstances = {},
): Rule[] {
  const patternsOf = (area: Area): string[] => areaPatterns(files, config, area);
  const own = ownWrites(files, name);
  const role = shippedRoles().get(name) ?? (own ? OWN_ROLE : shippedRoles().get(DEFAULT_ROLE)!);
  const grant: Grant =
    role.exceptions?.find((exception) =>
      exception.without
        ? patternsOf(exception.without).length === 0
        : branch.startsWith(exception.branch!)
    ) ?? role;
  const writes = own ?? grant.writes.filter((area) => area !== "tasks").flatMap(patternsOf);
  const linked = own ? [] : indirect.filter(({ area }) => grant.writes.includes(area));
  const keepsTasks = own ? own.length > 0 : grant.writes.includes("tasks");
  const never: ProtectedArea[] = ["settings", "instructions", ...grant.never ?? []];
  const inline = (part: InlineLimit["part"], where: string): Rule => ({
    patterns: config.paths.inline_tests,
    limit: {
      part,
      refusal: {
        reason: `changes ${where}, which the ${name} may not edit`,
        instead: role.instead,
      },
    },
  });
  const writesCode = !own && grant.writes.includes("everything") && never.includes("tests");
  const writesTests = !own && grant.writes.includes("tests");
  const inlineTests = writesTests ? config.paths.inline_tests.map((one) => `tests in ${one}`) : [];
  const places = [...writes, ...inlineTests];
  const allowed = places.length > 0 ? `only ${places.join(", ")}` : "no file";
  return [
    ...never.flatMap((area) =>
      areaRules(files, config, protectedRefusal(name, area, role.instead), { indirect })
    ),
    ...writesCode ? [inline("tests", "a test inside the file")] : [],
    { patterns: [...writes, ...linked.map(({ path }) => path)] },
    ...writesTests ? [inline("code", "code outside `#[cfg(test)]`")] : [],
    { patterns: keepsTasks ? patternsOf("tasks") : [], taskRecord: true },
    {
      patterns: patternsOf("everything"),
      refusal: { reason: `is not for the ${name}, who may edit ${allowed}`, instead: role.instead },
    },
  ];
}

/** The rules that refuse one area. */
function areaRules(
  files: RepoFiles,
  config: Config,
  refusal: Required<Refusal>,
  { indirect = [] }: Circumstances,
): Rule[] {
  const patterns = areaPatterns(files, config, refusal.area);
  // In any case, `*Test.java` would take in `Latest.java`.
  const isExact = (pattern: string): boolean => !isGlob(pattern.replace(/^\*\*\/|\/\*\*$/g, ""));
  return [
    { patterns, refusal },
    { patterns: patterns.filter(isExact), refusal, anyCase: true },
    ...indirect.filter(({ area }) => area === refusal.area).map(({ path, how }) => ({
      patterns: [path],
      refusal: { ...refusal, reason: `${refusal.reason}: ${how}` },
      anyCase: true,
    })),
  ];
}

function protectedRefusal(role: string, area: ProtectedArea, instead: string): Required<Refusal> {
  if (area === "settings" || area === "instructions") {
    const reason = `${PROTECTED[area]}, which no role may edit`;
    return { area, reason, instead: "Ask a person to make this change" };
  }
  return {
    area,
    reason: `${PROTECTED[area]}, which the ${role} may not edit`,
    instead: area === "specs" ? "Write a spec delta, which `stone spec apply` applies" : instead,
  };
}

/** The patterns that the config and the adapters give for an area. */
export function areaPatterns(files: RepoFiles, config: Config, area: Area): string[] {
  const withAnyId = (path: string): string => path.replaceAll("{id}", "*");
  switch (area) {
    case "everything":
      return ["."];
    case "settings":
      return [
        HOME,
        ".git/config",
        ".git/hooks",
        ".git/stone",
        ...config.harness.flatMap((id) => loadAdapter(files, id.toLowerCase())?.protected ?? []),
      ];
    case "instructions":
      if (!config.protect_instruction_files) return [];
      return [
        ...new Set([
          SHARED_INSTRUCTIONS,
          ...allAdapters(files).flatMap((a) => a.instruction_files),
        ]),
      ]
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
