// When setup writes the CI job's settings, and what it tells the user about the job.
import { CONFIG_PATH } from "../core/layout.ts";
import type { RenderResult } from "../render/render.ts";
import type { Answers, JobSettings } from "./answers.ts";
import { detectJob, missingInstalls, missingServices } from "./detect_job.ts";
import { GITLAB_FILE } from "./gitlab_pipeline.ts";
import type { Start } from "./setup.ts";

const CI_JOB = "ci-job.checks";

/** Whether the config has no job yet for the provider that is answered. */
export function isNewJob({ stored }: Start, { ci }: Answers): boolean {
  return ci !== "none" && (!stored?.profiles.length || stored.ci !== ci);
}

/** What is detected for a job that is new or that `--ci` names. Any other job stays as it is. */
export function jobSettings(
  start: Start,
  answers: Answers,
  given: Partial<Answers>,
): JobSettings | undefined {
  if (answers.ci === "none" || !(given.ci || isNewJob(start, answers))) return undefined;
  return detectJob(start.survey, answers.ci, answers);
}

/** What a job that this render creates needs before it can pass. */
export function jobNotices(start: Start, answers: Answers, render: RenderResult): string[] {
  const { ci, release_url, job, test_unit } = answers;
  const path = render.components.find(({ definition }) => definition.id === CI_JOB)
    ?.artifacts[0]?.path;
  if (!render.changes.some((change) => change.path === path && change.action === "create")) {
    return [];
  }
  const services = test_unit ? missingServices(start.survey) : [];
  const installs = test_unit ? missingInstalls(start.survey) : [];
  const pipeline = job?.pipeline ?? start.stored?.pipeline;
  return [
    !release_url && "The CI job fails until it can download stone: say where from with " +
      "--release-url, or in the CI variable STONE_RELEASE_URL",
    services.length > 0 && `Your CI runs the tests with ${services.join(" and ")}, which the ` +
      "job does not start: start them in ci.setup.steps, or choose tests that need none with " +
      "--test-command",
    installs.length > 0 && `Your CI runs \`${installs.join(" && ")}\` for the tests, and the job ` +
      "does not: add it to ci.setup.steps, or choose tests that do without it with --test-command",
    ci === "gitlab" && !start.survey.root.read(GITLAB_FILE).includes(path!) &&
    `Add \`include: [{ local: ${path} }]\` to ${GITLAB_FILE}`,
    ci === "gitlab" && pipeline === "branch" &&
    "The job joins your branch pipeline, where GitLab gives it no description of the merge " +
      `request, so it checks no evidence and takes waivers from ${CONFIG_PATH} alone`,
  ].filter((notice) => typeof notice === "string");
}
