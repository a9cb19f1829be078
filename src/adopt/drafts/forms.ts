// The few ways of writing a rule that leave no doubt about its check. A whole sentence has to fit.
import type { WrittenCheck } from "../../behaviour/schema.ts";
import { pathMatcher, patternFault } from "../../platform/glob.ts";
import { slugify } from "../../platform/text.ts";
import type { Statement } from "./statements.ts";

const MANAGERS = "npm|pnpm|yarn|bun|pip|uv|poetry|conda";
const PROGRAM = new RegExp(
  `^(?:${MANAGERS}|npx|bunx|deno|node|python3?|pytest|git|gh|make|just|task|mise|cargo|go|docker|kubectl|terraform|rm|sudo|bundle|rails|rake|composer|php|dotnet|mvn|gradle|swift|mix|tsc|ruff|(?:\\./|bin/|scripts/)[\\w./-]+)(?: |$)`,
);
/** Other spellings of a command, which the rule means as well. */
const SPELLINGS: [RegExp, string][] = [
  [/^(git push.*) --force$/, "$1 -f"],
  [/^(git push.*) -f$/, "$1 --force"],
  [/^git commit --no-verify$/, "git commit -n"],
  [/^npm test$/, "npm run test"],
  [/^(npm|pnpm|yarn) run (test)$/, "$1 $2"],
  [/^(pnpm|yarn) run (\S+)$/, "$1 $2"],
  [/^(pnpm|yarn) ((?:test|lint|format|fmt|check|build|typecheck)\S*)$/, "$1 run $2"],
  [/^pip( |$)/, "pip3$1"],
];

const listOf = (item: string): string => `(${item}(?:(?:,? (?:and|or|nor) |, ?| ?/ ?)${item})*)`;
const LIST = listOf("§\\d+");
const NAMES = listOf(`(?:§\\d+|${MANAGERS})`);
const NEVER = "(?:you )?(?:never|do not|don't|must not|must never)(?: ever)?";
const ALWAYS = "(?:please )?(?:you )?(?:must |should )?(?:always )?(?:make sure to )?";
const BEFORE =
  "before (?:you |every |each |any |a )?(commit|push)(?:ting|ing|s)?(?: (?:any |your )?(?:changes|code))?";
const REASON = "(?:,? (?:to (?:ensure|catch|verify|avoid)|because|since|as it) .*)?";
const BY_HAND = "(?: directly| manually| by hand| yourself| either)?";
const EDIT = `${NEVER} (?:manually |directly |hand-)?(?:edit|modify|touch)`;

const whole = (source: string): RegExp => new RegExp(`^${source}$`);
const NEVER_RUN = whole(`${NEVER} (run|execute|use) ${LIST}${BY_HAND}${REASON}`);
const RUN_BEFORE = whole(
  `${ALWAYS}(?:run|do) (?:(?:the )?\\w+ (?:with |\\())?${LIST}\\)?(?: locally)? ${BEFORE}${REASON}`,
);
const BEFORE_RUN = whole(
  `(?:${ALWAYS}run (?:these |the following )?)?${BEFORE}[,:]? (?:${ALWAYS}run:? )?${LIST}`,
);
const USE_NOT = whole(
  `${ALWAYS}use ${NAMES},? \\(?(?:not|never|instead of|rather than) ${NAMES}\\)?(?: for (?:all )?(?:package|dependency) management)?`,
);
const NEVER_EDIT = whole(
  `${EDIT} (?:(?:any |the )?(?:generated )?(?:files?|anything) (?:in |under )?)?${LIST}${BY_HAND}${REASON}`,
);
const IS_GENERATED = whole(
  `(?:files (?:in|under) )?${LIST} (?:is|are) (?:auto-?)?generated\\b[^,]*`,
);
const EDIT_NOT = whole(`${EDIT}(?: it| them| these files| this file)?${BY_HAND}`);

/** The checks that a statement plainly asks for. `paths` are all the files of the repo. */
export function checksFor(statement: Statement, paths: readonly string[]): WrittenCheck[] {
  return [
    ...neverRun(statement),
    ...runBefore(statement),
    ...useInstead(statement),
    ...neverEdit(statement, paths),
  ];
}

function neverRun({ words, code }: Statement): WrittenCheck[] {
  const [, verb, list] = NEVER_RUN.exec(words) ?? [];
  if (!list) return [];
  const named = itemsOf(list, code)
    .flatMap((item) =>
      item === "--no-verify" ? [`git commit ${item}`, `git push ${item}`] : [item]
    );
  // A forbidden command also matches inside a wrapper, which the rule may go on to recommend.
  const isWrapped = code.some((other) => named.some((one) => `${other} `.includes(` ${one} `)));
  if (isWrapped || !named.every((one) => isCommand(one, verb !== "use"))) return [];
  return [{ name: nameOf("no", named[0]), never: [{ run: named.flatMap(spellings) }] }];
}

function runBefore({ words, code }: Statement): WrittenCheck[] {
  const early = RUN_BEFORE.exec(words);
  const late = BEFORE_RUN.exec(words);
  const list = early?.[1] ?? late?.[2];
  const verb = early?.[2] ?? late?.[1];
  if (!list || /or|\//.test(list)) return [];
  const named = itemsOf(list, code).flatMap((item) => item.split(" && "));
  if (!named.every((one) => isCommand(one, true))) return [];
  return named.map((command) => ({
    name: `${nameOf("", command)}-before-${verb}`,
    when: [{ run: [`git ${verb}`] }],
    preceded_by: [{ run: spellings(command) }],
  }));
}

function useInstead({ words, code }: Statement): WrittenCheck[] {
  const [, wanted, unwanted] = USE_NOT.exec(words) ?? [];
  if (!wanted) return [];
  const good = itemsOf(wanted, code);
  const bad = itemsOf(unwanted, code);
  // Two uses of one program differ in an argument, which is more often an example than a rule.
  const isOneProgram = bad.some((one) =>
    good.some((other) => other.split(" ")[0] === one.split(" ")[0])
  );
  if (isOneProgram || ![...good, ...bad].every((one) => isCommand(one, false))) return [];
  return [{
    name: nameOf("use", good[0]),
    when: [{ run: [...good, ...bad].flatMap(spellings) }],
    must: [{ run: good.flatMap(spellings) }],
  }];
}

function neverEdit({ words, before, code }: Statement, paths: readonly string[]): WrittenCheck[] {
  const list = NEVER_EDIT.exec(words)?.[1] ??
    (EDIT_NOT.test(words) && IS_GENERATED.exec(before)?.[1]);
  if (!list) return [];
  // Only what the repo has is surely a path. A bare name may lie in any folder.
  const globs = itemsOf(list, code).flatMap((item) =>
    (item.includes("/") ? [item] : item.includes("*") ? [`**/${item}`] : [item, `**/${item}`])
      .find((glob) =>
        /^[\w.*@][\w./*@-]*$/.test(glob) && !patternFault(glob) && glob.split("*").length < 8 &&
        paths.some(pathMatcher([glob]))
      ) ?? []
  );
  return globs.length > 0 ? [{ name: nameOf("no-edit", globs[0]), never: [{ edit: globs }] }] : [];
}

function itemsOf(list: string, code: readonly string[]): string[] {
  return [...list.matchAll(new RegExp(`§(\\d+)|\\b(?:${MANAGERS})\\b`, "g"))]
    .map(([name, index]) => index ? code[Number(index)] ?? "" : name);
}

/** Plain words, with no placeholder. After "run", any program will do, but `db:gen` is none. */
function isCommand(text: string, isRun: boolean): boolean {
  return /^[a-z.][\w ./:=@,-]*$/.test(text) && !/^cd |^\S*:|(?<!\/)\.\.\./.test(text) &&
    (isRun || PROGRAM.test(text));
}

function spellings(command: string): string[] {
  return [...new Set([command, ...SPELLINGS.map(([form, other]) => command.replace(form, other))])];
}

function nameOf(prefix: string, subject: string): string {
  return slugify(`${prefix} ${slugify(subject).split("-").slice(0, 4).join("-")}`);
}
