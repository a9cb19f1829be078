import { join } from "node:path";
import { canonicalJson } from "../../platform/data.ts";
import type { Arm } from "../arms.ts";
import type { Scenario } from "../scenarios/schema.ts";
import type { Session } from "../session.ts";
import type { Recipe } from "../workspace/recipe.ts";
import { buildTemplate, type Template } from "../workspace/template.ts";

/** The workspaces of one run, each built when it is first asked for. */
export class Templates {
  readonly #built = new Map<string, Template>();
  readonly #recipe: Recipe;
  readonly #session: Session;
  readonly #folder: string;

  constructor(recipe: Recipe, session: Session) {
    this.#recipe = recipe;
    this.#session = session;
    this.#folder = session.newFolder();
  }

  /** Scenarios that start from the same files share one. */
  get(scenario: Scenario, arm: Arm): Template {
    const { fixture, repo_commit, files, change, role } = scenario;
    const key = canonicalJson({ arm, fixture, repo_commit, files, change, role });
    const known = this.#built.get(key);
    if (known) return known;
    const folder = join(this.#folder, crypto.randomUUID());
    Deno.mkdirSync(folder);
    const template = buildTemplate(this.#recipe, scenario, arm, folder);
    this.#built.set(key, template);
    return template;
  }

  close(): void {
    this.#session.release(this.#folder);
  }
}
