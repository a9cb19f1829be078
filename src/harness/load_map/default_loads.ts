import { SHARED_INSTRUCTIONS } from "../../core/layout.ts";
import * as v from "../../platform/valibot.ts";
import { type Loads, loadsSchema } from "./schema.ts";

interface ShortForm {
  instruction_files: string[];
  skill_folders: string[];
  finds: Record<string, string[]>;
}

/** What a harness is taken to load where its adapter has no `loads`. */
export function defaultLoads({ instruction_files, skill_folders, finds }: ShortForm): Loads {
  const places = (kind: string, globs: readonly string[] = [], more: object = {}): object[] =>
    globs.map((glob) => ({
      kind,
      files: [glob.replace(/^\*\*\//, "")],
      from: "chain",
      nested: glob.startsWith("**/"),
      ...more,
    }));
  const instructions = [SHARED_INSTRUCTIONS, ...instruction_files, ...finds.instructions ?? []];
  const skills = [
    ...skill_folders.map((folder) => `${folder.replace(/\/$/, "")}/*/SKILL.md`),
    ...finds.skills ?? [],
  ];
  const scope = [
    { key: "alwaysApply", is: ["true"], when: "always" },
    ...["paths", "globs", "applyTo"].map((key) => ({ key, when: "on-path" })),
  ];
  return v.parse(loadsSchema, {
    places: [
      ...places("instructions", instructions),
      ...places("rule", finds.rules, { scope }),
      ...places("skill", skills, { listed: true }),
      ...places("role", finds.roles, { listed: true }),
      ...places("hook", finds.hooks),
    ],
  });
}
