import { messageOf } from "../../platform/errors.ts";
import { VERSION } from "../../platform/version.ts";
import type { Answers } from "../../setup/answers.ts";
import { isNewJob } from "../../setup/job.ts";
import { releaseUrlFault, type Start } from "../../setup/setup.ts";
import * as ui from "../../ui/prompts.ts";
import { listedChecksums } from "../../upgrade/release.ts";
import { wrapped } from "./layout.ts";

type Source = "address" | "variable" | "nowhere";

/** Asks for the CI provider and, for a job that lacks it, where stone comes from. */
export async function askCi(
  start: Start,
  answers: Answers,
  given: Partial<Answers>,
): Promise<void> {
  answers.ci = given.ci ?? await ui.answer<Answers["ci"]>(ui.select({
    message: "Run the gate on each pull request?",
    options: [
      { value: "github", label: "Yes, in GitHub Actions" },
      { value: "gitlab", label: "Yes, in GitLab CI" },
      { value: "none", label: "No" },
    ],
    initialValue: answers.ci,
  }));
  if (answers.ci === "none" || answers.release_url) return;
  if (!isNewJob(start, answers) && !answers.wait_for_release_url) return;
  let source: Source;
  do {
    source = await ui.answer<Source>(ui.select({
      message: `Where can the job download stone ${VERSION}? No release is published`,
      options: [
        { value: "nowhere", label: "Nowhere yet", hint: "no job until release_url is set" },
        { value: "address", label: "From an address where we serve a release" },
        { value: "variable", label: "From the CI variable STONE_RELEASE_URL, which is set" },
      ],
    }));
    if (source === "address") answers.release_url = await askAddress();
  } while (source === "address" && !answers.release_url);
  answers.wait_for_release_url = source === "nowhere";
}

/** Undefined if the address serves no release, unless the user says that CI can reach it. */
async function askAddress(): Promise<string | undefined> {
  const typed = await ui.answer<string>(ui.text({
    message: `Which address? It holds v${VERSION}/SHA256SUMS`,
    validate: (text = "") => releaseUrlFault(text.trim()),
  }));
  const url = typed.trim().replace(/\/+$/, "");
  try {
    if ([...(await listedChecksums(url, VERSION)).keys()].some((name) => /-linux-/.test(name))) {
      return url;
    }
    ui.log.warn("Its SHA256SUMS lists no archive for Linux, on which the job runs");
  } catch (error) {
    ui.log.warn(wrapped(messageOf(error)));
  }
  const question = { message: "Use this address all the same?", initialValue: false };
  return await ui.answer(ui.confirm(question)) ? url : undefined;
}
