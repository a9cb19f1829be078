// Turns real commits into scenarios: the parent is the fixture, and the tests are hidden.
import { join } from "node:path";
import type { Project } from "../../config/project.ts";
import { applyChanges, type FileChange, textChange } from "../../core/file_change.ts";
import { CONFIG_PATH, HOME } from "../../core/layout.ts";
import { tryReadLog } from "../../git/log.ts";
import { bytesAt } from "../../git/objects.ts";
import { type Data, isRecord } from "../../platform/data.ts";
import { fileError, hasErrors, StoneError, usageError } from "../../platform/errors.ts";
import { writeAtomic } from "../../platform/files.ts";
import { pathMatcher } from "../../platform/glob.ts";
import { withLock } from "../../platform/lock.ts";
import { shellQuote } from "../../platform/text.ts";
import { parseYaml } from "../../platform/yaml.ts";
import { toYaml, updateYaml } from "../../platform/yaml_edit.ts";
import { withAndWithout } from "../arms.ts";
import { withPlayedRoles } from "../roles.ts";
import { EVALS } from "../scenarios/folder.ts";
import { loadSuite, SCENARIOS_FILE } from "../scenarios/load.ts";
import { Session } from "../session.ts";
import type { Subject } from "../subject.ts";
import { validateEvaluation } from "../validate.ts";
import { agentPaths } from "../workspace/team_files.ts";
import { type ChangedFile, commitsWithTests, type MinedCommit } from "./commits.ts";
import { emptyScaffold, emptySuite, placeOf, requireSubject, startEval } from "./new.ts";

export interface MineRequest {
  id: string;
  range: string;
  maxCommits: number;
  /** Stops once this many are kept. */
  limit: number;
  /** `{files}` in it stands for the commit's test files. */
  test?: string;
  setup?: string;
  timeoutSeconds: number;
  dryRun?: boolean;
}

export interface Mined {
  commit: string;
  subject: string;
  /** The scenario's id if it was kept, else null and a reason. */
  scenario: string | null;
  reason: string | null;
  /** The agent files that the commit changed too, which may give its answer away. */
  agent_files: string[];
}

export interface MineObserver {
  /** Before a commit's set-up and tests run, which can take minutes. */
  trying(commit: Pick<Mined, "commit" | "subject">): void;
  tried(mined: Mined): void;
  /** Once, when the first commits all fail their own tests: the commands are the likely cause. */
  suspect(count: number, commands: { setup: string | undefined; test: string }): void;
}

const FAILS_AFTER = "its tests do not pass after the change";
const SUSPECT_AFTER = 2;

/** A scenario, and the files that it names in the eval folder. */
interface Draft {
  scenario: Data & { id: string };
  files: [path: string, bytes: Uint8Array][];
}

export function mineScenarios(
  project: Project,
  request: MineRequest,
  observer: MineObserver,
): Promise<{ path: string; commits: Mined[] }> {
  const { root, config: { paths, commands } } = project;
  const subject = requireSubject(project, request.id);
  const test = request.test ?? commands.test_unit;
  if (!test) {
    throw usageError(
      "Cannot tell how to run the tests",
      `Pass --test, or set commands.test_unit in ${CONFIG_PATH}`,
    );
  }
  if (paths.tests.length === 0) {
    throw new StoneError("Cannot tell tests from code", {
      hint: `Set paths.tests in ${CONFIG_PATH}`,
    });
  }
  if (tryReadLog(root, { from: request.range, max: 1 }) === undefined) {
    throw new StoneError(`Cannot read the commits of "${request.range}"`, {
      hint: "Name a branch, or a range such as v1.0..main",
    });
  }
  const place = placeOf(project, request.id);
  const written = place.text === emptyScaffold(request.id) ? undefined : place.text;
  const head = suiteData(project, written, place.path, request.id);
  const known = head.scenarios.map((scenario) => scenario.id);
  const commits = commitsWithTests(root, request.range, request.maxCommits, {
    isTest: pathMatcher(paths.tests),
    isSource: paths.source.length > 0
      ? pathMatcher(paths.source)
      : (path) => !/\.(?:md|txt|lock)$/i.test(path),
    isLeftOut: pathMatcher([HOME, EVALS, ...agentPaths(project)]),
    isAgentFile: pathMatcher(agentPaths(project)),
  }).filter(({ id }) => !known.includes(scenarioId(id)));

  return Session.run(async (session) => {
    const results: Mined[] = [];
    const setup = request.setup ?? commands.install;
    const failedAfter: boolean[] = [];
    for (const commit of commits) {
      if (results.filter(({ scenario }) => scenario).length >= request.limit) break;
      const draft = commit.unfit
        ? undefined
        : draftOf(root, commit, test, setup, request.timeoutSeconds);
      if (draft) observer.trying({ commit: commit.id, subject: commit.subject });
      const reason = draft
        ? await faultOf(project, subject, draft, head.role, session)
        : commit.unfit;
      if (reason && /Exit code 127\b/.test(reason) && results.every(({ scenario }) => !scenario)) {
        throw new StoneError(
          `Cannot run the tests of ${commit.id.slice(0, 10)}: ${
            reason.replace(/^.*?(?=Exit code)/, "").replace(/\)$/, "")
          }`,
          {
            hint: "Mend --test, or install what it needs with --setup",
          },
        );
      }
      if (draft && !reason && !request.dryRun) save(project, request.id, draft);
      results.push({
        commit: commit.id,
        subject: commit.subject,
        scenario: reason ? null : scenarioId(commit.id),
        reason: reason ?? null,
        agent_files: commit.instructions,
      });
      observer.tried(results.at(-1)!);
      if (!draft) continue;
      failedAfter.push(reason?.startsWith(FAILS_AFTER) ?? false);
      if (failedAfter.length === SUSPECT_AFTER && failedAfter.every(Boolean)) {
        observer.suspect(SUSPECT_AFTER, { setup, test });
      }
    }
    return { path: place.path, commits: results };
  });
}

function scenarioId(commit: string): string {
  return `commit-${commit.slice(0, 10)}`;
}

function draftOf(
  root: string,
  commit: MinedCommit,
  test: string,
  setup: string | undefined,
  timeout: number,
): Draft {
  const id = scenarioId(commit.id);
  const present = (files: ChangedFile[]): ChangedFile[] => files.filter(({ deleted }) => !deleted);
  const words = (files: ChangedFile[]): string =>
    files.map(({ path }) => shellQuote(path.replace(/^-/, "./-"))).join(" ");
  // With an ending of their own, so that the repo's test runner and linter pass over the copies.
  const copyOf = (path: string): string => `hidden/${id}/${path}.txt`;
  const tidy = (files: ChangedFile[]): string[] => [
    ...files.filter(({ deleted }) => deleted).map((file) => `rm -f ${words([file])}`),
    ...files.filter(({ executable }) => executable).map((file) => `chmod +x ${words([file])}`),
  ];
  const script = [
    ...tidy(commit.tests),
    test.replaceAll("{files}", () => words(present(commit.tests))),
  ].join("; ");
  return {
    scenario: {
      id,
      title: commit.subject,
      repo_commit: commit.parent,
      setup,
      prompt: `${
        ["Make this change to the code:", commit.subject, commit.body].filter(Boolean).join("\n\n")
      }\n`,
      expect: [{
        check: "command",
        name: "the commit's tests",
        run: `sh -c ${shellQuote(script)}`,
        timeout,
        copy: Object.fromEntries(present(commit.tests).map(({ path }) => [path, copyOf(path)])),
      }],
      reference: [
        ...present(commit.code).map(({ path }) => ({ write: path, from: copyOf(path) })),
        ...tidy(commit.code).map((shell) => ({ shell })),
      ],
    },
    files: present([...commit.tests, ...commit.code]).map((
      { path },
    ) => [copyOf(path), bytesAt(root, commit.id, path) ?? new Uint8Array()]),
  };
}

/** Plays the draft as `--check-only` would. Undefined if its tests fail before and pass after. */
async function faultOf(
  project: Project,
  subject: Subject,
  { scenario, files }: Draft,
  role: unknown,
  session: Session,
): Promise<string | undefined> {
  const folder = session.newFolder();
  try {
    for (const [path, bytes] of files) writeAtomic(join(folder, path), bytes);
    writeAtomic(
      join(folder, SCENARIOS_FILE),
      toYaml({ component: subject.id, role, scenarios: [scenario] }),
    );
    const evaluation = {
      project,
      subject,
      suite: withPlayedRoles(project, subject, loadSuite(folder, "mined")),
      path: "mined",
      scenariosHash: "",
      scenarioHashes: new Map(),
      design: { arms: [withAndWithout(subject.id).arms[1]], varied: [subject.id] },
    };
    const { scenarios: [proof], problems } = await validateEvaluation(
      evaluation,
      undefined,
      session,
    );
    if (proof.doing_nothing_fails === false) return "its tests pass before the change too";
    const cause = proof.reference_fault ?? problems.find(({ level }) => level === "error")?.message;
    return proof.reference_passes && !hasErrors(problems) ? undefined : `${FAILS_AFTER}: ${cause}`;
  } finally {
    session.release(folder);
  }
}

/** The files come first, so that a kill leaves no scenario without them. */
function save(project: Project, id: string, { scenario, files }: Draft): void {
  withLock(project.root, () => {
    if (placeOf(project, id).shipped) startEval(project, id, false);
    const { folder, path, text } = placeOf(project, id);
    const kept = text === undefined || text === emptyScaffold(id) ? "" : text;
    const data = suiteData(project, kept, path, id);
    const suite = updateYaml(kept, { ...data, scenarios: [...data.scenarios, scenario] }, path);
    const copies = files.map(([name, bytes]): FileChange => (
      { path: `${folder}/${name}`, action: "create", content: { bytes } }
    ));
    applyChanges(project.root, [...copies, textChange(project.root, path, suite)]);
  });
}

function suiteData(
  project: Project,
  text: string | undefined,
  path: string,
  id: string,
): Data & { scenarios: Data[] } {
  const source = parseYaml(text ?? "", path);
  const data = { ...emptySuite(project, id), ...(isRecord(source.data) && source.data) };
  const scenarios = data.scenarios ?? [];
  if (
    (source.data === null || isRecord(source.data)) && Array.isArray(scenarios) &&
    scenarios.every(isRecord)
  ) return { ...data, scenarios };
  throw fileError(
    path,
    source.lineOf(["scenarios"]),
    '"scenarios" must be a list of maps',
    "Mend it, then run the command again",
  );
}
