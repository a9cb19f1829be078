import { canonicalJson } from "../../platform/data.ts";
import { StoneError } from "../../platform/errors.ts";
import { pathMatcher } from "../../platform/glob.ts";
import type { Arm } from "../arms.ts";
import type { Scenario } from "../scenarios/schema.ts";
import type { Session } from "../session.ts";
import type { Recipe } from "../workspace/recipe.ts";
import { agentPaths } from "../workspace/team_files.ts";
import { buildOrigin, buildTemplate, type Origin, type Template } from "../workspace/template.ts";

/** The workspaces of one run, each built when it is first asked for. */
export class Templates {
  readonly #origins = new Map<string, Origin>();
  readonly #built = new Map<string, Template>();
  readonly #recipe: Recipe;
  readonly #session: Session;

  constructor(recipe: Recipe, session: Session) {
    this.#recipe = recipe;
    this.#session = session;
  }

  /**
   * Scenarios that start from the same files share one. Any arm will do that varies only what the
   * design does, but only the design's own arms are remembered.
   */
  get(scenario: Scenario, arm: Arm): Template {
    const wanted = canonicalJson(arm);
    const isOwn = this.#recipe.design.arms.some((own) => canonicalJson(own) === wanted);
    return this.#get(scenario, arm, isOwn);
  }

  close(): void {
    this.#origins.clear();
    this.#built.clear();
  }

  #get(scenario: Scenario, arm: Arm, remember: boolean): Template {
    const recipe = this.#recipe;
    const { fixture, repo_commit, files, change, role } = scenario;
    const source = canonicalJson({
      fixture: fixture && [recipe.evalFolder, fixture],
      repo_commit,
      files,
    });
    const installKey = scenario.setup && recipe.installKey?.(scenario);
    const key = canonicalJson([source, change, role, installKey, { ...arm, name: undefined }]);
    const known = this.#built.get(key);
    if (known) return known;
    if (!this.#origins.has(source)) {
      this.#origins.set(source, buildOrigin(recipe, scenario, this.#session));
    }
    const template = buildTemplate(
      recipe,
      this.#origins.get(source)!,
      scenario,
      arm,
      this.#session,
    );
    template.sharing = {
      bare: () => this.#bare(scenario, arm.added),
      source,
      installKey,
      isAgentPath: pathMatcher(agentPaths(recipe.project)),
    };
    if (remember) this.#built.set(key, template);
    return template;
  }

  /** Undefined if the components cannot all be taken out, though those of each arm can. */
  #bare(scenario: Scenario, added: Arm["added"]): Template | undefined {
    const arm = { name: "bare", off: this.#recipe.design.varied, replaced: {}, added };
    try {
      return this.#get(scenario, arm, true);
    } catch (error) {
      if (error instanceof StoneError) return undefined;
      throw error;
    }
  }
}
