import type { Config } from "../config/config.ts";
import { type Data, isRecord } from "../platform/data.ts";
import { ACTION_PINS } from "./action_pins.ts";
import { githubToolSteps, gitlabTools, type ToolStep } from "./ci_tools.ts";

/** The indent of a step's keys in a generated workflow, and of a GitLab script's lines. */
const STEP_BREAK = `\n${" ".repeat(8)}`;
const SCRIPT_BREAK = `\n${" ".repeat(6)}`;
/** A public image that has git and curl. */
const DEFAULT_IMAGE = "buildpack-deps:bookworm-scm";

/** What the templates of CI jobs need and Mustache cannot work out. */
export function ciValues({ ci, commits }: Config): Data {
  const { steps = [], ...tools } = ci.setup ?? {};
  const gitlab = gitlabTools(tools, ci.image);
  return {
    uses: Object.fromEntries(
      Object.entries(ACTION_PINS).map(([action, pin]) => [action, `${action}@${pin}`]),
    ),
    ci_env: Object.entries(ci.env).map(([name, value]) => ({ name, value })),
    has_ci_env: Object.keys(ci.env).length + ci.secrets.length > 0,
    ci_image: gitlab.image ?? DEFAULT_IMAGE,
    ci_steps: [...githubToolSteps(tools).map(toolLines), ...steps.map(yamlLines)]
      .map((lines) => lines.join(STEP_BREAK)),
    ci_scripts: [
      ...gitlab.scripts.map((script) => `|\n${script}`.replaceAll("\n", SCRIPT_BREAK)),
      ...steps.flatMap(({ run }) => run === undefined ? [] : JSON.stringify(run)),
    ],
    in_branch_pipeline: ci.pipeline === "branch",
    roles_in_notes: commits.trailers === "notes",
  };
}

function toolLines(step: ToolStep): string[] {
  if ("action" in step) {
    return [
      `uses: ${step.action}@${ACTION_PINS[step.action]}`,
      ...yamlLines({ with: step.inputs }),
    ];
  }
  const lines = [...step.lines, ...step.changesPath ? ['echo "$PATH" >> "$GITHUB_PATH"'] : []];
  return [`name: Install ${step.name}`, "run: |", ...lines.map((line) => `  ${line}`)];
}

/** Block YAML with every value quoted, so that the user's text stays text. */
function yamlLines(map: Data): string[] {
  return Object.entries(map).filter(([, value]) => value !== undefined).flatMap(([key, value]) => {
    const name = /^[\w-]+$/.test(key) ? key : JSON.stringify(key);
    return isRecord(value) && Object.keys(value).length > 0
      ? [`${name}:`, ...yamlLines(value).map((line) => `  ${line}`)]
      : [`${name}: ${JSON.stringify(value)}`];
  });
}
