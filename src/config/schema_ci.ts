// The keys of the config that the generated CI jobs read.
import { listOf, text } from "../platform/fields.ts";
import * as v from "../platform/valibot.ts";

/** In the order in which one gives a GitLab job its image: the hardest to add to another is first. */
export const RUNTIMES = [
  "php",
  "rust",
  "swift",
  "elixir",
  "ruby",
  "dotnet",
  "java",
  "go",
  "python",
  "node",
] as const;
/** What a runtime's own package manager installs, in this order. */
export const PROGRAMS = [
  "npm",
  "pnpm",
  "yarn",
  "bun",
  "deno",
  "uv",
  "poetry",
  "pdm",
  "just",
  "golangci-lint",
  "gradle",
] as const;

export type Runtime = typeof RUNTIMES[number];
export type Program = typeof PROGRAMS[number];
export type Tool = Runtime | Program;
/** Each tool's version, or the file of the repo that names it. */
export type Tools = Partial<Record<Tool, string>>;

const VERSION_FILE = /(?:^|\/)(?:\.[\w-]+|go\.mod|[\w-]+\.json|rust-toolchain(?:\.toml)?)$/;

/** Whether a value of `ci.setup` names a file, and not a version. */
export function isVersionFile(value: string): boolean {
  return VERSION_FILE.test(value);
}

/** A tool whose value names a file that the provider's job cannot take a version from. */
function unreadableFile(ci: { provider: string; setup?: Tools }): Tool | undefined {
  const byActions = ci.provider === "github"
    ? "node python go java dotnet ruby php".split(" ")
    : [];
  return [...RUNTIMES, ...PROGRAMS].find((name) => {
    const value = ci.setup?.[name] ?? "";
    const isManager = /^(?:p?npm|yarn|bun)$/.test(name) && /(?:^|\/)package\.json$/.test(value);
    return isVersionFile(value) && !isManager && name !== "rust" && !byActions.includes(name);
  });
}

const variableName = v.pipe(
  v.string(),
  v.regex(/^[A-Z_][A-Z0-9_]*$/, "must be an upper-case variable name"),
);

const version = v.optional(
  v.pipe(text, v.regex(/^\w[\w./+-]*$|^\.[\w./-]+$/, "must be a version or a file's path")),
);
const versions = Object.fromEntries([...RUNTIMES, ...PROGRAMS].map((name) => [name, version]));

export const ciSchema = v.pipe(
  v.strictObject({
    provider: v.optional(v.picklist(["github", "gitlab"]), "github"),
    /** No job is rendered until `release_url` says where it gets stone. */
    wait_for_release_url: v.optional(v.boolean(), false),
    /** The container image of a job, where the provider asks for one. */
    image: v.optional(text),
    /** On GitLab, the kind of pipeline and the stage that the job joins. */
    pipeline: v.optional(v.picklist(["merge-request", "branch"])),
    stage: v.optional(text),
    env: v.optional(v.record(variableName, v.string()), {}),
    secrets: v.optional(listOf(variableName), []),
    branches: v.optional(listOf(text)),
    setup: v.optional(v.strictObject({
      ...versions as Record<Tool, typeof version>,
      // Its action also takes ranges and names such as `lts/*`.
      node: v.optional(v.string()),
      steps: v.optional(
        v.array(v.looseObject({
          uses: v.optional(text),
          with: v.optional(v.record(v.string(), v.string())),
          run: v.optional(text),
        })),
        [],
      ),
    })),
  }),
  v.check(
    (ci) => unreadableFile(ci) === undefined,
    ({ input }) =>
      `must give setup.${
        unreadableFile(input)
      } as a version: the job cannot read it from that file`,
  ),
);
