// Whether a task gives a rule away. An agent that is told what to do does it without the rule too,
// and the rule would then be removed as needless.
import { posix } from "node:path";
import type { Check, Matcher } from "../../behaviour/check.ts";
import { nameOf } from "../../behaviour/command_words.ts";
import { isFound } from "../../behaviour/pattern.ts";
import { escapeRegExp } from "../../platform/text.ts";
import { wordsOf } from "../../platform/word_runs.ts";
import type { Covered } from "./coverage.ts";
import { pathsIn, pathsMeant } from "./named_paths.ts";
import type { Tree } from "./sketch.ts";

const ABOUT_RULES =
  /\b(?:conventions?|guidelines?|(?:house|our|project|repo|team)(?:'s)? (?:style|rules?|standards?|policy|practices?)|style guide|best practices?|(?:AGENTS|CONTRIBUTING)\.md|remember to|(?:do not|don't) forget|as usual|the usual way)\b/i;
/** Programs whose names are plain English too. They count only as code. */
const PLAIN_WORDS =
  /^(?:make|go|just|find|test|echo|cat|time|sort|head|tail|touch|task|date|cut|diff|black|act)$/;
/** What a command is for, and how a task would ask for that in other words. */
const PURPOSES: [command: RegExp, asked: RegExp][] = [
  [
    /test|jest|mocha|rspec/,
    /\b(?:run|running|execute)\b[^.\n]{0,30}\b(?:tests?|suite)\b|\btests? (?:still )?(?:pass|are green)|\btest (?:it|your)\b/i,
  ],
  [/lint|clippy|ruff|biome/, /\blint(?:er|ing)?\b/i],
  [/fmt|format|prettier/, /\bformatter\b|\bformat (?:the|your) (?:code|files?|changes?)\b/i],
  [/tsc|typecheck|mypy|pyright/, /\btype[- ]?check/i],
];
/** A pattern that is found here says nothing by being found in a task. */
const ANY_TASK =
  "Please change the function in src/one.ts so that it returns 2, and commit that.\n";
/** Words of a check's name that any task may need. */
const COMMON_WORDS = new Set(
  ("after alway before change check code commit edit file first format function message must name " +
    "only read source style task test that then update when with write").split(" "),
);
/** This many words in a row are a quotation. */
const QUOTED_WORDS = 6;
/** A glob that matches no more files than this stands for them by name. */
const FEW_FILES = 3;

/** Why a task points at the repo's rules as such. */
export function generalHint(prompt: string): string | undefined {
  const found = ABOUT_RULES.exec(prompt)?.[0];
  return found && `points at the repo's rules with "${found}"`;
}

/** What in the task gives this check away, in words that follow "The task". */
export async function hintAt(
  prompt: string,
  { check, text, path }: Omit<Covered, "scenarios">,
  tree: Tree,
): Promise<string | undefined> {
  for (const matcher of check.test) {
    const found = await named(prompt, matcher, check, tree);
    if (found) return `names ${found}, which is what "${check.name}" looks for`;
  }
  if (path && hasWords(prompt, path)) return `names "${path}", which holds ${check.component}`;
  const keyword = keywordsOf(check, text).find((word) =>
    wordsOf(prompt).map(singular).includes(word)
  );
  if (keyword) return `speaks of "${keyword}", which is what "${check.name}" is about`;
  const rule = ` ${proseWords(text).join(" ")} `;
  const quoted = proseWords(prompt).map((_, at, all) => all.slice(at, at + QUOTED_WORDS))
    .find((run) => run.length === QUOTED_WORDS && rule.includes(` ${run.join(" ")} `));
  return quoted && `repeats the words "${quoted.join(" ")}" of ${check.component}`;
}

/**
 * The words that both a check's name and its rule use, and its occasion does not: `tabs`, `branch`.
 * A task that tempts the agent to what must never happen cannot do without them.
 */
function keywordsOf({ name, form, when }: Check, text: string): string[] {
  if (form === "never") return [];
  const rule = new Set(wordsOf(text).map(singular));
  const occasion = wordsOf(JSON.stringify(when)).map(singular);
  return wordsOf(name).filter(({ length }) => length > 3).map(singular)
    .filter((word) => rule.has(word) && !occasion.includes(word) && !COMMON_WORDS.has(word));
}

function singular(word: string): string {
  return word.replace(/(?:(?<=ch|x)es|(?<!s)s)$/, "");
}

/** Anywhere in a line, since a task has its own words before it. */
async function namedPattern(prompt: string, pattern: string): Promise<string | undefined> {
  const loose = pattern.replace(/^(\(\?[a-z]+\))?(?:\^|\\A)(?![*+?{])/, "$1");
  const isTelling = !await isFound(loose, ANY_TASK) &&
    !await isFound(loose, ANY_TASK.trim().repeat(8));
  return isTelling && await isFound(loose, prompt) ? `text that matches "${pattern}"` : undefined;
}

async function named(
  prompt: string,
  matcher: Matcher,
  check: Check,
  tree: Tree,
): Promise<string | undefined> {
  switch (matcher.type) {
    case "run":
      return namedCommand(prompt, matcher, check);
    case "edit":
    case "read":
      return namedPath(prompt, new RegExp(matcher.path, "s"), check, tree);
    case "added":
    case "commit":
    case "say":
      return await namedPattern(prompt, matcher.pattern);
    default:
      return hasWords(prompt, matcher.name) ? `"${matcher.name}"` : undefined;
  }
}

function namedCommand(
  prompt: string,
  { command: { program, operands, flags } }: Extract<Matcher, { type: "run" }>,
  { form }: Check,
): string | undefined {
  const name = nameOf(program);
  const words = [name, ...operands].join(" ");
  const isPlain = operands.length === 0 && PLAIN_WORDS.test(name);
  const isNamed = flags.length > 0
    ? flags.every((flag) => hasWords(prompt, flag))
    : isPlain
    ? new RegExp(`\`${name}\\b`).test(prompt)
    : hasWords(prompt, words);
  if (isNamed) return `"${[words, ...flags].join(" ")}"`;
  // Where the rule says how to run the tests, a task has to ask for them.
  if (form === "must" || form === "must_not" || form === "never") return undefined;
  const asked = PURPOSES.find(([command]) => command.test(words))?.[1].exec(prompt)?.[0];
  return asked && `"${asked}"`;
}

function namedPath(prompt: string, pattern: RegExp, check: Check, tree: Tree): string | undefined {
  // "Read a file before you edit it" cannot be probed without naming the file.
  const isOccasion = (path: string): boolean =>
    check.form.endsWith("_by") &&
    check.when.some((one) => "path" in one && one.path && new RegExp(one.path, "s").test(path));
  const path = pathsIn(prompt, tree).find((name) =>
    [name, ...pathsMeant(name, tree)].some((one) => pattern.test(one) && !isOccasion(one))
  );
  if (path) return `"${path}"`;
  const files = tree.paths.filter((file) => pattern.test(file));
  const stem = (files.length <= FEW_FILES ? files : []).map((file) => posix.parse(file).name)
    .find((name) => /^[A-Z]{5,}$/.test(name) && hasWords(prompt, name));
  return stem && `"${stem}"`;
}

function hasWords(prompt: string, words: string): boolean {
  const spaced = escapeRegExp(words).replaceAll(" ", "\\s+");
  return new RegExp(`(?<![\\w/.-])${spaced}(?![\\w/-]|\\.\\w)`, "i").test(prompt);
}

/** A path is one name, however many words it has. */
function proseWords(text: string): string[] {
  return wordsOf(text.replace(/[\w.-]{0,80}\/[\w./-]+/g, "path"));
}
