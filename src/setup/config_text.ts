import { editedConfigText } from "../config/edit.ts";
import { loadModelProfile, modelProfileIds } from "../config/models.ts";
import { isVersionFile } from "../config/schema_ci.ts";
import type { RepoFiles } from "../core/layout.ts";
import { loadAdapter } from "../harness/adapters.ts";
import { type Data, sameData, setAt, valueAt } from "../platform/data.ts";
import { VERSION } from "../platform/version.ts";
import { toYaml } from "../platform/yaml_edit.ts";
import { type Answers, COMMAND_KEYS, type ConfigAnswers, type JobSettings } from "./answers.ts";

/** Where each plain answer goes in the config. */
const KEYS = {
  profiles: "profiles",
  owner: "owners.default",
  branch: "branches.main",
  install: "commands.install",
  lint: "commands.lint",
  typecheck: "commands.typecheck",
  test_unit: "commands.test_unit",
  source: "paths.source",
  tests: "paths.tests",
  inline_tests: "paths.inline_tests",
  checks: "paths.checks",
  release_url: "release_url",
  wait_for_release_url: "ci.wait_for_release_url",
  unattributed: "commits.unattributed",
} as const;

const GATE_TEXT = `gate:
  judges: agents # or everyone: who is held to protected paths, size and evidence
  onboarding: true # the workflow rule for agents, and a pull request template`;

const EVAL_TEXT = `eval:
  sandbox: prefer # or require, or off: whether trials are kept from your home and your repo`;

/** A first config: short, with a comment where a key does not explain itself. */
export function newConfigText(files: RepoFiles, answers: Answers): string {
  const switches = Object.entries(answers.components)
    .map(([id, state]) => `\n  ${scalar(id)}: ${state}`);
  return `# After an edit, run \`stone render\`. \`stone setup\` edits this file and keeps its comments.
${headText(files, answers)}

# What \`stone gate\` runs. A check whose command is absent is left out.
${commandsText(answers)}

paths:
  source: ${list(answers.source)}
  tests: ${list(answers.tests)} # the tester edits these, and the implementer may not${
    inlineTestsText(answers)
  }
  checks: ${list(answers.checks)} # what judges a change, which the implementer may not edit

commits:
  # Who acts where no role is named: a person, who has no limits, or the implementer.
  unattributed: ${answers.unattributed}

${GATE_TEXT}

${EVAL_TEXT}

${answers.ci === "none" ? "delivery: local # no CI job" : ciText(answers)}
${answers.release_url ? `release_url: ${scalar(answers.release_url)}\n` : ""}${
    switches.length > 0
      ? `\n# Switched against the profiles.\ncomponents:${switches.join("")}\n`
      : ""
  }`;
}

/** A first config that only tracks the repo's own set-up: it has no profile, and so no workflow. */
export function factsText(files: RepoFiles, answers: Answers): string {
  return `# While \`profiles\` is empty, stone only tracks your own files. \`stone setup\` adds its workflow.
${headText(files, { ...answers, profiles: [] })}

# How this repo is built and tested.
${commandsText(answers)}

paths:
  source: ${list(answers.source)}
  tests: ${list(answers.tests)}

commits:
  unattributed: person # so no path is protected from a plain session

${GATE_TEXT}

${EVAL_TEXT}
`;
}

function headText(files: RepoFiles, answers: Answers): string {
  return `framework_version: ${VERSION}
harness: ${oneOrList(answers.harness)}
model_profile: ${oneOrList(modelProfilesFor(files, answers.harness, []))}
profiles: ${list(answers.profiles)}
owners:
  default: ${scalar(answers.owner)} # answers for each component's review
branches:
  main: ${scalar(answers.branch)}`;
}

function inlineTestsText({ inline_tests }: Answers): string {
  return inline_tests.length > 0
    ? `\n  inline_tests: ${list(inline_tests)} # likewise, for what is marked #[cfg(test)] in these`
    : "";
}

function ciText({ ci, wait_for_release_url, job }: Answers): string {
  const tools = Object.entries(job?.tools ?? {});
  return [
    "ci:",
    `  provider: ${ci}`,
    wait_for_release_url &&
    "  wait_for_release_url: true # no job until release_url says where it downloads stone",
    job?.pipeline && `  pipeline: ${job.pipeline}`,
    job?.stage && `  stage: ${scalar(job.stage)}`,
    tools.length > 0 && "  setup: # what the job installs: a version, or the file that names it",
    ...tools.map(([name, version]) => `    ${name}: ${scalar(version)}`),
  ].filter(Boolean).join("\n");
}

function commandsText(answers: Answers): string {
  if (!COMMAND_KEYS.some((key) => answers[key])) return "# commands:\n#   test_unit:";
  const lines = COMMAND_KEYS.map((key) =>
    answers[key] ? `  ${key}: ${scalar(answers[key])}` : `  # ${key}:`
  );
  return ["commands:", ...lines].join("\n");
}

/** An existing config with the answers that differ from `before`. Everything else stays. */
export function changedConfigText(
  files: RepoFiles,
  text: string,
  before: ConfigAnswers,
  answers: Answers,
): string {
  const differs = (key: keyof ConfigAnswers): boolean =>
    !sameData(before[key] || "", answers[key] || "");
  return editedConfigText(text, (draft) => {
    for (const key of (Object.keys(KEYS) as (keyof typeof KEYS)[]).filter(differs)) {
      setAt(draft, KEYS[key].split("."), answers[key] || undefined);
    }
    if (differs("harness")) setHarnesses(files, draft, answers.harness);
    if (differs("ci")) setCi(draft, answers.ci);
    if (answers.job) addJobSettings(draft, answers.job);
    for (const id of Object.keys({ ...before.components, ...answers.components })) {
      const state = answers.components[id];
      if (state !== before.components[id]) setAt(draft, ["components", id], state);
    }
  });
}

function setHarnesses(files: RepoFiles, draft: Data, harnesses: string[]): void {
  const inShapeOf = (old: unknown, items: string[]): string | string[] =>
    items.length === 1 && !Array.isArray(old) ? items[0] : items;
  const current = [draft.model_profile].flat().map(String);
  draft.harness = inShapeOf(draft.harness, harnesses);
  draft.model_profile = inShapeOf(draft.model_profile, modelProfilesFor(files, harnesses, current));
}

function setCi(draft: Data, ci: Answers["ci"]): void {
  if (ci === "none" || valueAt(draft, "delivery")) draft.delivery = ci === "none" ? "local" : "ci";
  if (ci !== "none") setAt(draft, ["ci", "provider"], ci);
}

/** Fills in what is absent. A team that has its own steps or image installs its own tools. */
function addJobSettings(draft: Data, { tools, ...place }: JobSettings): void {
  for (const [key, value] of Object.entries(place)) {
    setAt(draft, ["ci", key], valueAt(draft, ["ci", key]) ?? value);
  }
  const hasOwn = valueAt(draft, "ci.setup.steps") ?? valueAt(draft, "ci.image");
  for (const [name, version] of Object.entries(tools)) {
    const old = valueAt(draft, ["ci", "setup", name]);
    // Which files a job can read depends on its provider.
    const isOpen = old === undefined ? !hasOwn : place.pipeline && isVersionFile(String(old));
    if (isOpen) setAt(draft, ["ci", "setup", name], version);
  }
}

/** For each harness, the profile that the config has for it, else its adapter's. */
function modelProfilesFor(
  files: RepoFiles,
  harnesses: readonly string[],
  current: readonly string[],
): string[] {
  const found = harnesses.flatMap((harness) =>
    current.find((id) => loadModelProfile(files, id)?.harness === harness) ??
      loadAdapter(files, harness)?.model_profile ?? []
  );
  // The key is required, even for a repo's own adapter that names no profile.
  return found.length > 0 ? found : [current[0] ?? modelProfileIds(files)[0]];
}

function scalar(text: string): string {
  return toYaml(text) === `${text}\n` && !text.includes("\n") ? text : JSON.stringify(text);
}

function list(items: readonly string[]): string {
  const item = (text: string): string =>
    /[,[\]{}:]/.test(text) ? JSON.stringify(text) : scalar(text);
  return `[${items.map(item).join(", ")}]`;
}

function oneOrList(items: readonly string[]): string {
  return items.length === 1 ? scalar(items[0]) : list(items);
}
