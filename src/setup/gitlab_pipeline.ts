// Which pipeline and stage of the repo's a GitLab job has to join.
import { type Data, isRecord, valueAt } from "../platform/data.ts";
import type { JobSettings } from "./answers.ts";
import type { Folder } from "./folder.ts";

export const GITLAB_FILE = ".gitlab-ci.yml";

const MERGE_REQUEST = /merge_request|CI_MERGE_REQUEST/;
const CHECKING_STAGE = /test|verif|check|lint|qa\b|quality|validat/i;
const MAX_INCLUDES = 50;

/**
 * GitLab asks only the merge request pipeline to succeed where there is one. So the job starts none
 * beside a pipeline that runs for branches alone, whose jobs would then stop blocking a merge.
 */
export function gitlabPlace(root: Folder): Pick<JobSettings, "pipeline" | "stage"> {
  const pipeline = pipelineOf(root);
  const jobs = gitlabJobs(root);
  const rules = valueAt(pipeline, "workflow.rules");
  const includes = JSON.stringify(valueAt(root.data(GITLAB_FILE), "include") ?? "");
  // Jobs that come from elsewhere cannot be read, and with no rules they run for branches.
  const isEmpty = jobs.length === 0 && !/"(?:project|template|remote|component)"/.test(includes);
  const forRequests = Array.isArray(rules) ? admitsRequests(rules) : isEmpty ||
    includes.includes("MergeRequest-Pipelines") ||
    jobs.some((job) =>
      admitsRequests([job.rules].flat(2)) || MERGE_REQUEST.test(JSON.stringify(job.only ?? ""))
    );
  const stages = [pipeline.stages ?? "test"].flat(2).map(String);
  const stage = stages.includes("test")
    ? undefined
    : stages.find((name) => CHECKING_STAGE.test(name)) ?? stages.find((name) => name[0] !== ".");
  return { pipeline: forRequests ? "merge-request" : "branch", ...stage && { stage } };
}

/** The pipeline's jobs, each with its defaults and what it extends. */
export function gitlabJobs(root: Folder): Data[] {
  const pipeline = pipelineOf(root);
  const whole = (job: unknown, depth: number): Data => {
    if (!isRecord(job) || depth > 10) return {};
    const bases = [job.extends ?? []].flat().map((name) => whole(pipeline[`${name}`], depth + 1));
    return Object.assign({}, ...bases, job);
  };
  const { image, services, before_script } = pipeline;
  const defaults = { image, services, before_script, ...whole(pipeline.default, 0) };
  return Object.entries(pipeline).filter(([name]) => !/^\.|^cornerstone-|^default$/.test(name))
    .map(([, job]) => whole(job, 0)).filter((job) => job.script ?? job.trigger)
    .map((job) => ({ ...defaults, ...job }));
}

/** The first rule that speaks of merge requests, or that has no condition, decides. */
function admitsRequests(rules: readonly unknown[]): boolean {
  const deciding = rules.filter(isRecord).find((rule) =>
    rule.if === undefined || MERGE_REQUEST.test(String(rule.if))
  );
  const excludes = /!= *["']merge_request|CI_MERGE_REQUEST_I?ID *== *null/.test(`${deciding?.if}`);
  return deciding !== undefined && deciding.when !== "never" && !excludes;
}

/** The keys of the main file, over those of the repo's files that it includes. */
function pipelineOf(root: Folder): Data {
  const paths = new Set([GITLAB_FILE]);
  const files: Data[] = [];
  for (const path of paths) {
    const data = root.data(path);
    if (!isRecord(data) || files.length >= MAX_INCLUDES) continue;
    files.unshift(data);
    for (const entry of [data.include ?? []].flat()) {
      paths.add(String(valueAt(entry, "local") ?? entry).replace(/^\//, ""));
    }
  }
  return Object.assign({}, ...files);
}
