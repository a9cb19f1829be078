import { join } from "node:path";
import type { Scenario } from "../scenarios/schema.ts";
import type { Session } from "../session.ts";
import { buildTemplate, type Recipe, type Template } from "../workspace/template.ts";

/** The workspaces of one run, each built when it is first asked for. */
export class Templates {
  readonly #built = new Map<string, Template>();
  readonly #recipe: Recipe;
  readonly #session: Session;
  readonly #folder: string;

  constructor(recipe: Recipe, session: Session) {
    [this.#recipe, this.#session, this.#folder] = [recipe, session, session.newFolder()];
  }

  /** Scenarios that start from the same files share one. */
  get(scenario: Scenario, variant: string): Template {
    const { fixture, repo_commit, files, change, role } = scenario;
    const key = JSON.stringify([variant, fixture, repo_commit, files, change, role]);
    const known = this.#built.get(key);
    if (known) return known;
    const folder = join(this.#folder, crypto.randomUUID());
    Deno.mkdirSync(folder);
    const template = buildTemplate(this.#recipe, scenario, variant, folder);
    this.#built.set(key, template);
    return template;
  }

  close(): void {
    this.#session.release(this.#folder);
  }
}
