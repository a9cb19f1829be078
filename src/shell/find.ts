// `find`, which deletes files and starts programs by itself, and feeds them to others.
import { basename, dirname } from "node:path";
import { statOf } from "../platform/files.ts";
import { folderNames, isRealFolder, wildcard } from "./patterns.ts";
import { lines } from "./printers.ts";
import { type Call, type Stream, UNKNOWN } from "./shell.ts";

const ACTIONS = ["-delete", "-exec", "-execdir", "-ok", "-okdir"];
/** The tests that take a value and are not worked out. Each is taken to hold. */
const OTHER_TESTS =
  /^-(?:[acm](?:time|min)|newer\w*|size|perm|user|group|i?regex|regextype|links|inum|printf|m..depth)$/;

interface Entry {
  path: string;
  isFolder: boolean;
  pruned?: boolean;
}

type Test = (entry: Entry) => boolean;

/** Follows a `find`: reports what its actions change, and returns what it would print. */
export function find(call: Call): Stream {
  const args = call.args.filter((arg) => !/^-[HLP]$/.test(arg));
  const first = args.findIndex((arg) => /^[-(!]/.test(arg));
  const [roots, words] = first === -1 ? [args, []] : [args.slice(0, first), args.slice(first)];
  const here = { ...call, shell: call.shell.fork() };
  const search = (): string => walk(roots.length > 0 ? roots : ["."], words, here);
  if (!words.some((word) => ACTIONS.includes(word))) return search;
  const output = search();
  return () => output;
}

function walk(roots: readonly string[], words: readonly string[], call: Call): string {
  const printed: string[] = [];
  const test = expression([...words], call, printed);
  const acts = words.some((word) => ACTIONS.includes(word) || word.startsWith("-print"));
  const limit = (name: string, fallback: number): number =>
    words.includes(name) ? Number(words[words.indexOf(name) + 1]) : fallback;
  const least = limit("-mindepth", 0);
  const most = limit("-maxdepth", Infinity);
  const visit = (path: string, depth: number): void => {
    const entry: Entry = { path, isFolder: isRealFolder(call.shell, path) };
    if (depth >= least && test(entry) && !acts) printed.push(path);
    // Installed packages and git's own files would use up the budget.
    const skipped = depth > 0 && /\/(?:\.git|node_modules)$/.test(path);
    if (!entry.isFolder || entry.pruned || depth >= most || skipped) return;
    for (const name of folderNames(call.shell.path(path), call.shell)) {
      visit(`${path.replace(/\/$/, "")}/${name}`, depth + 1);
    }
  };
  for (const root of roots) visit(root, 0);
  return lines(roots.some((root) => root.includes(UNKNOWN)) ? [UNKNOWN] : printed);
}

/** Consumes `words` up to their end or a closing parenthesis. */
function expression(words: string[], call: Call, printed: string[]): Test {
  const alternatives: Test[][] = [[]];
  while (words.length > 0 && words[0] !== ")") {
    if (words[0] === "-o" || words[0] === "-or") {
      words.shift();
      alternatives.push([]);
    } else alternatives.at(-1)!.push(primary(words, call, printed));
  }
  words.shift();
  return (entry) => alternatives.some((tests) => tests.every((test) => test(entry)));
}

function primary(words: string[], call: Call, printed: string[]): Test {
  const word = words.shift() ?? "";
  const always = (act: (entry: Entry) => unknown): Test => (entry) => (act(entry), true);
  if (word === "(") return expression(words, call, printed);
  if (word === "!" || word === "-not") {
    const test = primary(words, call, printed);
    return (entry) => !test(entry);
  }
  if (/^-i?(?:name|path|wholename)$/.test(word)) {
    const pattern = wildcard(words.shift() ?? "", word[1] === "i");
    return ({ path }) => pattern.test(/^-i?name$/.test(word) ? basename(path) : path);
  }
  if (word === "-type") {
    const type = words.shift() ?? "";
    return ({ isFolder }) => isFolder ? type.includes("d") : type !== "d";
  }
  if (word === "-empty") return ({ path }) => isEmpty(path, call);
  if (word === "-prune") return always((entry) => entry.pruned = true);
  if (word === "-print" || word === "-print0") return always(({ path }) => printed.push(path));
  if (word === "-delete") {
    return always(({ path, isFolder }) =>
      isFolder || call.shell.change(path, { entry: true, removed: true })
    );
  }
  if (ACTIONS.includes(word)) {
    const end = words.findIndex((next) => next === ";" || next === "+");
    const argv = words.splice(0, end === -1 ? words.length : end + 1).slice(0, -1);
    return always(({ path }) => {
      const inFolder = word.endsWith("dir");
      const name = inFolder ? `./${basename(path)}` : path;
      const shell = call.shell.fork(inFolder ? dirname(path) : undefined);
      call.run(argv.map((arg) => arg.split("{}").join(name)), shell);
    });
  }
  if (OTHER_TESTS.test(word)) words.shift();
  return () => true;
}

function isEmpty(word: string, { shell }: Call): boolean {
  const path = shell.path(word);
  return isRealFolder(shell, word) ? folderNames(path, shell).length === 0 : !statOf(path)?.size;
}
