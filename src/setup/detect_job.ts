// What the generated CI job needs in this repo.
import type { Tool, Tools } from "../config/schema_ci.ts";
import { COMMAND_KEYS, type Commands, type JobSettings } from "./answers.ts";
import { type CiJob, ciJobs } from "./ci_jobs.ts";
import type { Folder } from "./folder.ts";
import { gitlabPlace } from "./gitlab_pipeline.ts";
import { findProjects, type Found } from "./projects.ts";
import { recipesOf, wholeText } from "./tasks.ts";
import { type Version, versionOf } from "./versions.ts";

/** What was read in a repo's project files and CI files. */
export interface Survey {
  root: Folder;
  jobs: CiJob[];
  projects: Found[];
}

/** The programs that a command may call whatever the project, each with what installs it. */
const CALLED: [word: string, ...tools: Tool[]][] = [
  ["just", "node", "just"],
  ["golangci-lint", "go", "golangci-lint"],
  ["uvx?", "python", "uv"],
  ["poetry", "python", "poetry"],
  ["np[mx]", "node"],
  ["pnpm", "node", "pnpm"],
  ["bunx?", "node", "bun"],
];

/** What puts a browser or a system package on the machine. */
const SYSTEM_INSTALL = /\b(?:playwright|puppeteer browsers|apt(?:-get)?(?: -\S+)*) install\b/;

export function survey(root: Folder): Survey {
  const jobs = ciJobs(root);
  return { root, jobs, projects: findProjects(root, jobs) };
}

/** The tools of the repo's projects and of these commands, and on GitLab the job's place. */
export function detectJob(
  { root, jobs, projects }: Survey,
  provider: "github" | "gitlab",
  commands: Commands,
): JobSettings {
  const tools: Tools = {};
  const add = (tool: Tool, { folder, testJob }: Partial<Found>, given?: Version): void => {
    const { version, file } = given ??
      versionOf(tool, folder ?? root, root, testJob ? [testJob, ...jobs] : jobs);
    // A file keeps the job in step with the repo. GitLab picks its image before it has any file.
    const canRead = provider === "github" || tool === "rust" || given !== undefined;
    tools[tool] ??= canRead && file || version;
  };
  const text = commandText(root, commands);
  for (const project of text.trim() ? projects : []) {
    for (const [tool, given] of Object.entries(project.toolchain.tools(project.folder))) {
      add(tool as Tool, project, given === true ? undefined : given);
    }
  }
  for (const [word, ...needed] of CALLED) {
    const isCalled = new RegExp(`(?:^|[;&|(@\\t]) *${word} `, "m").test(text);
    if (isCalled) needed.forEach((tool) => add(tool, {}));
  }
  // Its two major versions refuse each other's settings.
  const settings = root.find(/(?:^|\/)\.golangci\.\w+$/).map(root.read)[0];
  if (tools["golangci-lint"] === "latest" && settings && !/^\W*version\W+2/m.test(settings)) {
    tools["golangci-lint"] = "1";
  }
  return { tools, ...provider === "gitlab" && gitlabPlace(root) };
}

/**
 * The services that the repo's CI starts for its tests, which the generated job lacks. Where no job
 * is known to run the tests, as when a matrix holds the command, any job's count.
 */
export function missingServices({ projects, jobs }: Survey): string[] {
  const testJobs = projects.flatMap(({ testJob }) => testJob ?? []);
  return [...new Set((testJobs.length > 0 ? testJobs : jobs).flatMap(({ services }) => services))];
}

/** The commands by which the repo's CI installs browsers and system packages for its tests. */
export function missingInstalls({ root, projects }: Survey): string[] {
  const tested = projects.some(({ testJob }) => testJob)
    ? projects
    : findProjects(root, ciJobs(root, { anySystem: true }));
  const lines = tested.flatMap(({ testJob }) => testJob?.commands ?? []).map(({ line }) => line);
  return [...new Set(lines.filter((line) => SYSTEM_INSTALL.test(line)))];
}

/** The commands, with the recipes that they run. */
function commandText(root: Folder, commands: Commands): string {
  const lines = COMMAND_KEYS.map((key) => commands[key] ?? "").join("\n");
  const recipes = recipesOf(root).flatMap(([runner, all]) =>
    [...lines.matchAll(new RegExp(`\\b${runner} ([\\w-]+)`, "g"))]
      .map(([, name]) => wholeText(all, name))
  );
  return [lines, ...recipes].join("\n");
}
