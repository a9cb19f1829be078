// What the profiles and components would cost, for someone who chooses among them.
import type { Definition } from "../config/catalogue.ts";
import type { Config } from "../config/config.ts";
import { loadProfile, profileIds } from "../config/profiles.ts";
import { loadProject, type Project, withConfigText } from "../config/project.ts";
import { selectComponents } from "../config/selection.ts";
import { renderComponents } from "../render/components.ts";
import { type ContextCost, contextCost } from "../render/inventory.ts";
import { FOLDER_NAME } from "../tasks/folder.ts";
import type { Answers } from "./answers.ts";
import { configTextFor, type Start } from "./setup.ts";

export interface ProfileChoice {
  id: string;
  purpose: string;
  /** Of all that is on with this profile alone. */
  tokens: ContextCost;
}

export interface ComponentChoice {
  definition: Definition;
  tokens: ContextCost;
  on: boolean;
  /** Whether it would be on if the config did not name it. */
  byDefault: boolean;
}

/** Each profile, with the tokens that it would cost as the only one. */
export function profileChoices(start: Start, answers: Answers): ProfileChoice[] {
  const project = projectWith(start, answers);
  const costs = costsOf(project);
  return profileIds(start.files).map((id) => {
    const profile = loadProfile(start.files, id)!;
    const { active } = selectComponents({ ...project, profiles: [profile] });
    return {
      id,
      purpose: profile.purpose,
      tokens: total(active.flatMap(({ id }) => costs.get(id) ?? [])),
    };
  });
}

/** Every component that could be turned on with these answers. */
export function componentChoices(start: Start, answers: Answers): ComponentChoice[] {
  const project = projectWith(start, answers);
  const costs = costsOf(project);
  const activeWith = (components: Config["components"]): Definition[] =>
    selectComponents({ ...project, config: { ...project.config, components } }).active;
  const { "*": rest } = answers.components;
  const active = activeWith(answers.components);
  const usual = activeWith(rest ? { "*": rest } : {});
  return activeWith(Object.fromEntries(project.catalogue.map(({ id }) => [id, "on"])))
    .flatMap((definition) => {
      const tokens = costs.get(definition.id);
      const [on, byDefault] = [active, usual].map((list) => list.includes(definition));
      return tokens ? [{ definition, tokens, on, byDefault }] : [];
    });
}

/** The config's switches once `picked` are on: as few as will do, and `warn` stays. */
export function switchesFor(
  current: Config["components"],
  choices: readonly ComponentChoice[],
  picked: readonly string[],
): Config["components"] {
  const switches = { ...current };
  for (const { definition: { id }, on, byDefault } of choices) {
    if (picked.includes(id) === on) continue;
    if (on === byDefault) switches[id] = on ? "off" : "on";
    else delete switches[id];
  }
  return switches;
}

export function total(costs: readonly ContextCost[]): ContextCost {
  const sum = (key: keyof ContextCost): number => costs.reduce((all, cost) => all + cost[key], 0);
  return { always: sum("always"), on_use: sum("on_use") };
}

/** The project as it would be, with its task record if one is asked for. */
export function projectWith(start: Start, answers: Answers): Project {
  const { read, list } = withConfigText(start.files, configTextFor(start, answers));
  const planned = (folder: string): string[] =>
    answers.stele && folder === "." ? [FOLDER_NAME] : [];
  return loadProject(start.root, { read, list: (folder) => [...list(folder), ...planned(folder)] });
}

function costsOf(project: Project): Map<string, ContextCost> {
  return new Map(
    renderComponents(project, project.catalogue).components
      .map((component) => [component.definition.id, contextCost(component)]),
  );
}
