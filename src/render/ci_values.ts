import type { Config } from "../config/config.ts";
import { type Data, isRecord } from "../platform/data.ts";

/** The indent of a step's keys in a generated workflow. */
const STEP_INDENT = 8;
/** A public image that has git and curl. */
const DEFAULT_IMAGE = "buildpack-deps:bookworm-scm";

/** What the templates of CI jobs need and Mustache cannot work out. */
export function ciValues({ ci, commits }: Config): Data {
  const node = ci.setup?.node;
  return {
    ci_env: Object.entries(ci.env).map(([name, value]) => ({ name, value })),
    has_ci_env: Object.keys(ci.env).length + ci.secrets.length > 0,
    ci_image: ci.image ?? (node ? `node:${node}` : DEFAULT_IMAGE),
    ci_steps: (ci.setup?.steps ?? []).map((step) => ({
      yaml: yamlLines(step).join(`\n${" ".repeat(STEP_INDENT)}`),
      script: step.run === undefined ? false : JSON.stringify(step.run),
    })),
    roles_in_notes: commits.trailers === "notes",
  };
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
