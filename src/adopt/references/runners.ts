// The programs that run a repo's named tasks, and the files that define those.
import { isRecord, valueAt } from "../../platform/data.ts";
import { parseJson } from "../../platform/json_edit.ts";

export interface Runner {
  /** Matches a simple command up to its task, which is the first group. */
  call: RegExp;
  /** The usual name of the file that defines tasks, and a pattern for all such names. */
  file: string;
  files: RegExp;
  /** A file whose presence means that the tasks are generated. */
  generator?: RegExp;
  /** The names that a file defines. `*` stands for any text. */
  tasks(text: string): string[];
}

const TASK = String.raw`([a-z][\w:.-]*\w)(?= |$)`;
const PACKAGE_FLAGS = String
  .raw`(?:(?:--filter|-F|-C|--dir|--cwd|--prefix|workspace)[ =]\S+ |-[rws] )*`;
/** With no `run`, a word may be the tool's own command or a dependency's program. These are not. */
const SCRIPT_LIKE = String
  .raw`(?=\S+:|(?:build|test|lint|dev|start|format|fmt|fix|check|typecheck|type-check|e2e|clean|generate|watch|preview|coverage)(?:[ -]|$))`;

function keysUnder(...fields: string[]): Runner["tasks"] {
  return (text) => {
    const { data } = parseJson(text, "");
    return fields.map((field) => valueAt(data, [field])).filter(isRecord).flatMap(Object.keys);
  };
}

const PACKAGE = { file: "package.json", files: /^package\.json$/ };
const scriptsAndPrograms = keysUnder("scripts", "bin", "dependencies", "devDependencies");

export const RUNNERS: readonly Runner[] = [
  {
    ...PACKAGE,
    call: new RegExp(`^(?:npm|pnpm) ${PACKAGE_FLAGS}run(?:-script)? ${PACKAGE_FLAGS}${TASK}`),
    tasks: keysUnder("scripts"),
  },
  { ...PACKAGE, call: /^npm (test)(?= |$)/, tasks: keysUnder("scripts") },
  {
    ...PACKAGE,
    call: new RegExp(
      `^(?:(?:pnpm|yarn) ${PACKAGE_FLAGS}|(?:yarn|bun) ${PACKAGE_FLAGS}run |bun (?=\\S+:))${SCRIPT_LIKE}${TASK}`,
    ),
    tasks: scriptsAndPrograms,
  },
  {
    call: new RegExp(`^deno task ${TASK}`),
    file: "deno.json",
    files: /^(?:deno\.jsonc?|package\.json)$/,
    tasks: keysUnder("tasks", "scripts"),
  },
  {
    call: new RegExp(`^composer (?:run(?:-script)? |(?=test|lint|format))${TASK}`),
    file: "composer.json",
    files: /^composer\.json$/,
    tasks: keysUnder("scripts"),
  },
  {
    call: /^make (?:-C \S+ |-j\d* )*([a-z][\w-]*)(?=$| \w+=| -)/,
    file: "Makefile",
    files: /^(?:GNU)?makefile(?:\..*)?$|\.(?:mk|make)$/i,
    generator: /^(?:CMakeLists\.txt|Makefile\.(?:am|in|PL)|configure(?:\.ac)?)$/,
    tasks: makeTargets,
  },
  {
    call: /^just ([a-z][\w-]*)(?= |$)/,
    file: "justfile",
    files: /^\.?justfile$|\.just$/i,
    tasks: (text) => [...text.matchAll(/^(?:alias |mod\?? |@)?([\w-]+)/gm)].map(([, name]) => name),
  },
];

function makeTargets(text: string): string[] {
  const lines = text.replaceAll("\\\n", " ").split("\n");
  // What another folder's file defines cannot be known.
  if (lines.some((line) => /^-?include\s.*[$/]/.test(line) && !/\.env|\.mk\b/.test(line))) {
    return ["*"];
  }
  const targets = lines.flatMap((line) =>
    /^([^\s#=:][^#=:]*):(?!:?=)/.exec(line)?.[1].replace(/\$[({].*[)}]|%/g, "*").split(/\s+/) ?? []
  );
  if (!targets.includes("*")) return targets;
  // A target that is all computed takes its names from a variable or from `.PHONY`.
  const listed = lines.filter((line) => /^(?:[\w ]+[:+?]?=|\.PHONY)/.test(line))
    .flatMap((line) => line.replace(/\$[({]\w+[)}]|%/g, "*").split(/[\s=,()]+/));
  return [...targets, ...listed].filter((name) => name !== "*");
}
