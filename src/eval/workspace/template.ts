import { basename, join } from "node:path";
import { canonicalJson } from "../../platform/data.ts";
import { StoneError } from "../../platform/errors.ts";
import type { Arm } from "../arms.ts";
import type { Scenario } from "../scenarios/schema.ts";
import type { Session } from "../session.ts";
import { applyArm, type Contents } from "./apply_arm.ts";
import { ATTRIBUTES_FILE, type Bench } from "./bench.ts";
import type { Recipe } from "./recipe.ts";
import { resolveCommit } from "./repo_files.ts";
import { type Start, writeScenarioFiles } from "./scenario_files.ts";
import { contentId, EMPTY, filesIn, type Folder } from "./snapshot/tree.ts";
import { teamFiles } from "./team_files.ts";
import { sealLinks, sealPaths } from "./way_back.ts";
import { workshopOf } from "./workshop.ts";

/** The workspace of one scenario and arm, before its set-up. It takes no room on disk. */
export interface Template extends Contents {
  tree: Folder;
  /** The commit of its `main`. */
  main: string;
  /** Its last commit, which is the same for the same content. */
  head: string;
  /** The real repo's work trees, into which nothing of a trial may lead. */
  workTrees: readonly string[];
  /** A folder with its files, to be read before another template is built or opened. */
  open(): string;
  /** How its set-up can be shared. Without it, the set-up runs in each trial. */
  sharing?: Sharing;
}

export interface Sharing {
  /** The template in which the set-up runs, which has none of the text that arms differ in. */
  bare(): Template | undefined;
  /** Names what the files of `bare` came from. */
  source: string;
  /** See `Recipe.installKey`. */
  installKey?: string;
  /** Whether a path is one that a harness reads. */
  isAgentPath(path: string): boolean;
}

/** The files that all arms of a scenario are made from. */
export interface Origin extends Start {
  tree: Folder;
  bench: Bench;
  /** See `Bench.add`. */
  rules: string;
}

export function buildOrigin(recipe: Recipe, scenario: Scenario, session: Session): Origin {
  const { root } = recipe.project;
  const commit = scenario.repo_commit && resolveCommit(root, scenario.repo_commit);
  const bench = workshopOf(session).bench(commit ? "commits" : "fixtures");
  if (commit) bench.showCommit(root, commit);
  else bench.show();
  const start = writeScenarioFiles(recipe, scenario, bench.folder, commit);
  const tree = bench.save();
  // Of a commit, ignored files are taken too, so only its attributes matter.
  return { ...start, tree, bench, rules: commit ? attributesOf(tree) : crypto.randomUUID() };
}

/** Everything up to the change is one commit, so the history does not show what was taken out. */
export function buildTemplate(
  recipe: Recipe,
  origin: Origin,
  scenario: Scenario,
  arm: Arm,
  session: Session,
): Template {
  const { workTrees } = teamFiles(recipe.project);
  const { pool } = workshopOf(session);
  const { bench, rules } = origin;
  bench.show(origin.tree);
  const contents = applyArm(recipe, origin, scenario.role, arm, bench.folder);
  sealPaths(bench.folder, origin.copied, workTrees);
  // An added file or a patch may change what git ignores.
  if (arm.added) bench.forgetIndex();
  const first = bench.add(rules, { forced: scenario.repo_commit !== undefined });
  const main = pool.commit(first, "Start");
  let head = main;
  if (scenario.change) {
    const cause = pool.applyPatch(bench, join(recipe.evalFolder, scenario.change));
    if (cause !== undefined) throw patchError(scenario, cause);
    sealLinks(bench.folder, workTrees);
    const second = bench.add(rules, {});
    if (second !== first) {
      head = pool.commit(second, "Implement the change\n\nRole: implementer", main);
    }
  }
  if (arm.added || scenario.change) bench.forgetIndex();
  const tree = bench.remember();
  return { ...contents, tree, main, head, workTrees, open: () => opened(bench, tree) };
}

/** A repo with no files. */
export function emptyTemplate(session: Session, workTrees: readonly string[]): Template {
  const workshop = workshopOf(session);
  const bench = workshop.bench("fixtures");
  const head = workshop.pool.commit(workshop.pool.emptyTree(), "Start");
  const contents = { components: [], servers: [], notes: [] };
  return {
    ...contents,
    tree: EMPTY,
    main: head,
    head,
    workTrees,
    open: () => opened(bench, EMPTY),
  };
}

function opened(bench: Bench, tree: Folder): string {
  bench.show(tree);
  return bench.folder;
}

function attributesOf(tree: Folder): string {
  const found: Record<string, string> = {};
  for (const [path, file] of filesIn(tree)) {
    if (basename(path) === ATTRIBUTES_FILE) found[path] = contentId(file);
  }
  return canonicalJson(found);
}

function patchError({ id, change }: Scenario, cause: string): StoneError {
  return new StoneError(`Cannot apply "${change}" in the scenario ${id}: ${cause}`, {
    hint: "Make the patch again with `git diff` in a copy of the fixture",
  });
}
