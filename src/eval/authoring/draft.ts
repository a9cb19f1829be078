// Makes a scenario of one commit, without running anything.
import { extname } from "node:path";
import { bytesAt, textAt } from "../../git/objects.ts";
import { filesHolding } from "../../git/search.ts";
import type { Data } from "../../platform/data.ts";
import { shellQuote, toLf } from "../../platform/text.ts";
import { POOL_COMPONENT } from "../scenarios/schema.ts";
import type { ChangedFile, Kinds, MinedCommit } from "./commits.ts";
import { type Edit, editOf } from "./edits.ts";
import type { Install } from "./install.ts";
import { miningData, pattern } from "./mining_data.ts";
import { taskOf } from "./prompt.ts";
import { pathWords, testCommand, type TestSource } from "./test_command.ts";

/** What is the same for every commit of one run. */
export interface Drafting {
  root: string;
  /** The component whose eval gets the scenarios. */
  id: string;
  kinds: Kinds;
  test: Pick<TestSource, "command" | "isOwn">;
  install: Install;
  timeoutSeconds: number;
}

/** A side is undefined where the file is not there. */
export interface DraftFile extends ChangedFile {
  before?: Uint8Array;
  after?: Uint8Array;
}

export interface Draft {
  scenario: Data & { id: string };
  tests: DraftFile[];
  code: DraftFile[];
  /** The shell line that runs the tests, once they are in place. */
  script: string;
  /** Whether that runs every test of the repo. */
  whole: boolean;
  repairs: string[];
}

export function scenarioId(commit: string): string {
  return `commit-${commit.slice(0, 10)}`;
}

/** With an ending of its own, so that the repo's test runner and linter pass over the copy. */
export function hiddenPath(scenario: string, path: string): string {
  return `hidden/${scenario}/${path}.txt`;
}

/** The scenario that a commit would be, or why it cannot be one. */
export function draftOf(commit: MinedCommit, drafting: Drafting): Draft | { unfit: string } {
  if (commit.unfit) return { unfit: commit.unfit };
  const { root, kinds, install } = drafting;
  const { setup, beforeTests, launcher } = install;
  const withBytes = (file: ChangedFile): DraftFile => ({
    ...file,
    before: bytesAt(root, commit.parent, file.path),
    after: file.deleted ? undefined : bytesAt(root, commit.id, file.path),
  });
  const tests = commit.tests.map(withBytes);
  const code = commit.code.map(withBytes);
  const isChangelog = ({ path }: DraftFile): boolean =>
    pattern(miningData().messages.changelog, "i").test(path);
  const source = code.filter((file) => file.isSource && !isChangelog(file));
  const endings = new Set(source.map(({ path }) => extname(path)));
  const task = taskOf({
    subject: commit.subject,
    body: commit.body,
    source: editsOf(source),
    tests: editsOf(tests),
    changelogs: editsOf(code.filter(isChangelog)),
    wasThere: (text, as) =>
      filesHolding(root, commit.parent, text, as)
        .some((path) => endings.has(extname(path)) && !kinds.isTest(path)),
  });
  if ("unfit" in task) return task;

  const texts = new Map<string, string | undefined>();
  const command = testCommand(presentPaths(tests), {
    ...drafting.test,
    launcher,
    isTest: kinds.isTest,
    read(path): string | undefined {
      if (!texts.has(path)) texts.set(path, textAt(root, commit.id, path));
      return texts.get(path);
    },
  });
  if ("unfit" in command) return command;

  const id = scenarioId(commit.id);
  const script = [...tidy(tests), ...beforeTests ? [beforeTests] : [], command.line].join("; ");
  const scenario = {
    id,
    title: task.title,
    source: drafting.id === POOL_COMPONENT ? "commit" : undefined,
    repo_commit: commit.parent,
    setup,

    prompt: task.prompt,
    expect: [{
      check: "command",
      name: "the commit's tests",
      run: `sh -c ${shellQuote(script)}`,
      timeout: drafting.timeoutSeconds,
      copy: Object.fromEntries(presentPaths(tests).map((path) => [path, hiddenPath(id, path)])),
    }],
    reference: [
      ...presentPaths(code).map((path) => ({ write: path, from: hiddenPath(id, path) })),
      ...tidy(code).map((shell) => ({ shell })),
    ],
  };
  return { scenario, tests, code, script, whole: command.whole, repairs: task.repairs };
}

function presentPaths(files: readonly ChangedFile[]): string[] {
  return files.filter(({ deleted }) => !deleted).map(({ path }) => path);
}

/** The commands for what a copy cannot do. */
function tidy(files: readonly ChangedFile[]): string[] {
  return [
    ...files.filter(({ deleted }) => deleted).map(({ path }) => `rm -f ${pathWords([path])}`),
    ...files.filter(({ executable }) => executable)
      .map(({ path }) => `chmod +x ${pathWords([path])}`),
  ];
}

function editsOf(files: readonly DraftFile[]): Edit[] {
  const text = (bytes: Uint8Array): string => toLf(new TextDecoder().decode(bytes));
  return files.flatMap(({ path, before, after }) =>
    after ? [editOf(path, before && text(before), text(after))] : []
  );
}
