// What the repo's own CI runs. It is the best witness of which commands pass, and with what tools.
import { type Data, isRecord, valueAt } from "../platform/data.ts";
import { shellQuote } from "../platform/text.ts";
import type { Folder } from "./folder.ts";
import { gitlabJobs } from "./gitlab_pipeline.ts";

export interface CiJob {
  /** Its plain commands, in order. One that needs the CI's own values is left out. */
  commands: { line: string; prefix: string }[];
  /** The versions that it asks for, by a name such as `node`. */
  versions: Record<string, string>;
  services: string[];
  /** The names of the actions that it uses, as one text. */
  actions: string;
}

const ON_CHANGE = /\b(?:pull_request|merge_group|push|workflow_call)\b/;
const NOT_PLAIN = /[$`|<>;]|&(?!&)(?<!&&)/;
const VERSION = /^v?\d+(?:\.\d+)*$/;
/** The actions whose `version` or `toolchain` is that of a tool. */
const ACTION_TOOLS =
  /setup-(uv|pdm)|install-(poetry)|(pnpm)\/action|(golangci-lint)|(rust)-toolchain/;

/** The jobs that judge a change, from GitHub's workflows and GitLab's pipeline. By default on Linux. */
export function ciJobs(root: Folder, { anySystem = false }: { anySystem?: boolean } = {}): CiJob[] {
  const workflows = root.find(/^\.github\/workflows\/(?!cornerstone-)[^/]+\.ya?ml$/)
    .map(root.data).filter(isRecord)
    .filter(({ on }) => ON_CHANGE.test(JSON.stringify(on ?? "")) && !isForTags(on));
  return [
    ...workflows.flatMap((workflow) =>
      recordsIn(workflow.jobs).filter((job) => anySystem || runsOnLinux(job)).map((job) =>
        githubJob(workflow, job)
      )
    ),
    ...gitlabJobs(root).map(gitlabJob),
  ];
}

function isForTags(on: unknown): boolean {
  return valueAt(on, "push.tags") !== undefined && !/pull_request/.test(JSON.stringify(on));
}

function runsOnLinux(job: Data): boolean {
  return !/^(?:windows|macos)/.test(String(job["runs-on"]));
}

function githubJob(workflow: Data, job: Data): CiJob {
  const steps = recordsIn(job.steps);
  const usual = [job, workflow].map((data) => valueAt(data, "defaults.run.working-directory"));
  const commands = steps.filter((step) => step.run && !step["continue-on-error"] && !step.if)
    .flatMap((step) => {
      const folder = [step["working-directory"], ...usual].find(Boolean) ?? ".";
      const variables = Object.entries(isRecord(step.env) ? step.env : {})
        .filter(([, value]) => !String(value).includes("${{"))
        .map(([name, value]) => `${name}=${shellQuote(String(value))} `).join("");
      return commandsIn(String(step.run), String(folder), variables);
    });
  const versions = steps.flatMap((step) =>
    versionInputs(step).flatMap(([name, value]) => {
      const version = versionIn(valuesOf(value, job, workflow), name);
      return version ? [[name, version]] : [];
    })
  );
  const services = Object.keys(isRecord(job.services) ? job.services : {});
  const actions = steps.map(({ uses }) => uses ?? "").join(" ");
  return { commands, versions: Object.fromEntries(versions), services, actions };
}

/** The inputs of a step that choose a tool's version, by the tool's name. */
function versionInputs({ uses, with: given }: Data): [name: string, value: unknown][] {
  const inputs = isRecord(given) ? given : {};
  const named = Object.entries(inputs).filter(([key]) => key.endsWith("-version"))
    .map(([key, value]): [string, unknown] => [key.replace(/-version$/, ""), value]);
  const tool = ACTION_TOOLS.exec(String(uses))?.slice(1).find(Boolean);
  // Rust's usual action takes the version as its ref.
  const ref = tool === "rust" ? /@(stable|1\.[\d.]+)$/.exec(String(uses))?.[1] : undefined;
  return tool ? [...named, [tool, inputs.version ?? inputs.toolchain ?? ref]] : named;
}

/** What an input may be, once a name from the matrix or the environment is looked up. */
function valuesOf(value: unknown, job: Data, workflow: Data): unknown[] {
  const [, scope, name] = /^\$\{\{ *(matrix|env)\.([\w-]+) *\}\}$/.exec(String(value)) ?? [];
  if (scope === "matrix") return [valueAt(job, ["strategy", "matrix", name])].flat();
  return [scope ? valueAt(job, ["env", name]) ?? valueAt(workflow, ["env", name]) : value];
}

/** The newest of a matrix: its oldest may not run today's linters. */
function versionIn(values: readonly unknown[], tool: string): string | undefined {
  const texts = values.map((value) => String(value).replace(/(?:\.x)+$/, ""));
  if (texts.includes("stable")) return tool === "rust" ? "stable" : undefined;
  return texts.filter((text) => VERSION.test(text))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))[0];
}

function gitlabJob(job: Data): CiJob {
  const nameOf = (image: unknown): string => String(valueAt(image, "name") ?? image);
  const [, name, version] = /(?:^|\/)(node|python|golang|rust|ruby|php|elixir):(\d+(?:\.\d+)*)/
    .exec(nameOf(job.image)) ?? [];
  const script = [job.before_script, job.script].flat(3).filter((line) => typeof line === "string");
  return {
    commands: job.allow_failure ? [] : commandsIn(script.join("\n"), ".", ""),
    versions: name ? { [name.replace("golang", "go")]: version } : {},
    services: [job.services ?? []].flat().map((service) => nameOf(service).split(":")[0]),
    actions: "",
  };
}

/** The simple commands of a script. One with a branch or a loop gives none. */
function commandsIn(script: string, folder: string, variables: string): CiJob["commands"] {
  if (/^\s*(?:if|for|while|case)\s/m.test(script)) return [];
  const lines = script.replace(/\s*\\\n\s*/g, " ").split("\n")
    .filter((line) => !NOT_PLAIN.test(line)).flatMap((line) => line.split(" && "))
    .map((line) => line.replace(/(?:^|\s)#.*/, "").trim()).filter(Boolean);
  let prefix = prefixOf(folder);
  return lines.flatMap((line) => {
    if (!line.startsWith("cd ")) return { line: variables + line, prefix };
    prefix += prefixOf(line.slice(3));
    return [];
  });
}

function prefixOf(folder: string): string {
  return folder.replace(/\/*$/, "/").replace(/^\.\//, "");
}

function recordsIn(value: unknown): Data[] {
  return Object.values(value ?? {}).filter(isRecord);
}
