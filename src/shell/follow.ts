// Follows a shell command through its syntax tree, and runs none of it. Each branch is taken to
// run. A syntax error does not stop this, since another shell may accept what this parser does not.
import { resolve } from "node:path";
import type { Assignment, Command, For, ParsedScript, Redirection, SyntaxNode } from "unbash";
import { StoneError } from "../platform/errors.ts";
import type { Effects } from "./path_write.ts";
import type { Parser } from "./plain_parser.ts";
import { programNamed } from "./programs.ts";
import {
  joined,
  Shell,
  type Started,
  type Stream,
  UNKNOWN,
  unknownStream,
  type World,
} from "./shell.ts";
import { expandParts, expandText, expandWord, type Scope } from "./words.ts";

const BUDGET = 50_000;
const MAX_DEPTH = 32;
const WRITING = [">", ">>", ">|", "&>", "&>>", "<>", ">&"];

/** Where a piece of a command runs. */
interface ShellScope {
  parser: Parser;
  shell: Shell;
  input: Stream;
  /** How many calls of functions, shells and wrappers lead here. */
  depth: number;
}

/** What a shell command would change and commit if it ran in `cwd`. Nothing is run. */
export function followCode(command: string, cwd: string, parser: Parser): Effects {
  const world = newWorld();
  followIn(world, command, cwd, parser);
  return world.effects;
}

export function newWorld(): World {
  const effects: Effects = { changes: [], commits: [], byShell: true };
  return { effects, files: new Map(), folders: new Set(), budget: BUDGET };
}

/** Leaves in `world` what the command does, or as much as came before a failure to follow it. */
export function followIn(world: World, command: string, cwd: string, parser: Parser): void {
  const shell = new Shell(cwd, world);
  follow(parser.parse(command), { parser, shell, input: unknownStream, depth: 0 });
}

function follow(node: SyntaxNode, place: ShellScope): Stream {
  const apart = (): ShellScope => ({ ...place, shell: place.shell.fork() });
  switch (node.type) {
    case "Command":
      return followCommand(node, place);
    case "Statement":
      return follow(node.command, node.background ? apart() : place);
    case "Subshell":
      return follow(node.body, apart());
    case "CommandExpansion":
    case "ProcessSubstitution":
      return node.script ? follow(node.script, apart()) : unknownStream;
    case "Pipeline":
      if (node.commands.length === 1) return follow(node.commands[0], place);
      return node.commands.reduce(
        (input: Stream, command) => follow(command, { ...apart(), input }),
        place.input,
      );
    case "AndOr":
      return joined(node.commands.map((command, index) => {
        const { shell } = place;
        if (node.operators[index - 1] !== "||") return follow(command, place);
        // What follows `||` is the unusual way, so a `cd` in it lasts only after one that fails.
        if (!shell.stayedIn) return follow(command, apart());
        shell.cwd = shell.stayedIn;
        shell.stayedIn = undefined;
        return follow(command, place);
      }));
    case "If": {
      const clause = follow(node.clause, place);
      const others = [...node.elif, ...node.else ? [node.else] : []];
      const outputs = others.map((branch) => follow(branch, apart()));
      return joined([clause, follow(node.then, place), ...outputs]);
    }
    case "CaseItem":
      return follow(node.body, apart());
    case "Redirected": {
      const scope = scopeOf(node.redirects, place);
      return redirected(node.redirects, scope, place, (inner) => follow(node.command, inner));
    }
    case "Function":
      place.shell.functions.set(node.name.value, node);
      return () => "";
    case "For":
      return followLoop(node, place);
    case "While":
      return followLines(node.clause, node.body, place);
    default: {
      const outputs: Stream[] = [];
      place.parser.forEachChild(node, (child) => void outputs.push(follow(child, place)));
      return joined(outputs);
    }
  }
}

function followCommand(node: Command, place: ShellScope): Stream {
  const scope = scopeOf([node], place);
  const assigned = [...node.prefix, ...node.args].filter((item) => item.type === "Assignment");
  const [name, ...rest] = node.name ? expandWord(node.name, scope) : [];
  if (name !== "cd") place.shell.world.started = true;
  const isKnown = name !== undefined &&
    (place.shell.world.replay || place.shell.functions.has(name) || programNamed(name));
  // The arguments of a program that is not known are not expanded: a glob reads the disk.
  const words = isKnown ? node.args.filter((arg) => arg.type === "Word") : [];
  const argv = [name, ...rest, ...words.flatMap((word) => expandWord(word, scope))];
  // `A=1 program` sets A for that program alone.
  const shell = isKnown && assigned.length > 0 ? place.shell.fork() : place.shell;
  const lasts = name === undefined || isKnown;
  for (const item of assigned.filter((item) => lasts || !node.prefix.includes(item))) {
    assign(item, { ...scope, shell });
  }
  return redirected(
    node.redirects,
    scope,
    { ...place, shell },
    (inner) => isKnown ? run(argv, inner) : unknownStream,
  );
}

function run(
  [name = "", ...args]: readonly string[],
  place: ShellScope,
  wrapper?: Started,
): Stream {
  const { shell, input } = place;
  const inner = { ...place, depth: place.depth + 1 };
  if (inner.depth > MAX_DEPTH) {
    throw new StoneError(`Cannot follow the command: it nests over ${MAX_DEPTH} calls`, {
      hint: "Split it into simpler commands",
    });
  }
  const defined = shell.functions.get(name);
  if (defined) {
    const outer = shell.variable("@");
    // One pass shows what a function writes, so it does not find itself again.
    shell.functions.delete(name);
    shell.variables.set("@", args);
    const output = shell.spend() ? follow(defined.body, inner) : unknownStream;
    shell.variables.set("@", outer);
    shell.functions.set(name, defined);
    return output;
  }
  const started = noteStart([name, ...args], place, wrapper);
  return (shell.world.replay?.programNamed ?? programNamed)(name)?.({
    args,
    input,
    shell,
    run: (argv, other = shell) => run(argv, { ...inner, shell: other }, started),
    evaluate: (code, other) => follow(place.parser.parse(code), { ...inner, shell: other }),
  }) ?? unknownStream;
}

/** In a replay, a wrapper and the program that it starts are one command with two forms. */
function noteStart(argv: string[], place: ShellScope, wrapper?: Started): Started | undefined {
  const { replay, effects } = place.shell.world;
  if (!replay) return undefined;
  const forms = [...wrapper?.forms ?? [], argv];
  const started = {
    forms,
    input: place.input,
    shell: new Shell(place.shell.cwd, place.shell.world),
    after: effects.changes.length,
  };
  if (wrapper && replay.started.at(-1) === wrapper) replay.started.pop();
  replay.started.push(started);
  return started;
}

/** Follows each `$(…)` in the nodes once, whether or not its output is needed. */
function scopeOf(nodes: readonly SyntaxNode[], place: ShellScope): Scope {
  const outputs = new Map<ParsedScript | undefined, Stream>();
  const visit = (node: SyntaxNode): void => {
    if (node.type === "CommandExpansion" || node.type === "ProcessSubstitution") {
      outputs.set(node.script, follow(node, place));
    } else place.parser.forEachChild(node, visit);
  };
  nodes.forEach(visit);
  return { shell: place.shell, outputOf: (script) => outputs.get(script) ?? unknownStream };
}

function assign({ name, value, append }: Assignment, scope: Scope): void {
  const { shell } = scope;
  const old = append ? shell.variable(name) : [];
  shell.variables.set(
    name,
    value.type === "ArrayValue"
      ? [...old, ...value.elements.flatMap((word) => expandWord(word, scope))].slice(0, BUDGET)
      : [old.join("") + expandText(value, scope)],
  );
}

function redirected(
  redirects: readonly Redirection[],
  scope: Scope,
  place: ShellScope,
  body: (place: ShellScope) => Stream,
): Stream {
  const { shell } = scope;
  let { input } = place;
  let saved: { path: string; start: Stream } | undefined;
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") {
      const { parts, text } = redirect.body;
      const whole = (): string => parts ? expandParts(parts, scope) : text;
      input = redirect.operator === "<<-" ? () => whole().replace(/^\t+/gm, "") : whole;
      continue;
    }
    const { operator, target, descriptor } = redirect;
    if (!target) continue;
    if (operator === "<<<") input = () => `${expandText(target, scope)}\n`;
    else if (operator === "<") input = shell.read(expandText(target, scope));
    if (!WRITING.includes(operator)) continue;
    for (const word of expandWord(target, scope)) {
      if (word === "/dev/null" || (operator === ">&" && /^\d*-?$/.test(word))) continue;
      shell.change(word);
      if (descriptor) continue;
      const start = operator.endsWith(">>") ? shell.read(word) : () => "";
      saved = { path: resolve(shell.path(word)), start };
    }
  }
  const output = body({ ...place, input });
  if (!saved) return output;
  shell.world.files.set(saved.path, joined([saved.start, output]));
  return () => "";
}

function followLoop({ name, wordlist, body }: For, place: ShellScope): Stream {
  const scope = scopeOf(wordlist ?? [], place);
  const values = wordlist?.flatMap((word) => expandWord(word, scope)) ?? place.shell.variable("@");
  return repeated(name.value, values, body, place);
}

/** A `while read name` loop runs for each line of its input. */
function followLines(clause: SyntaxNode, body: SyntaxNode, place: ShellScope): Stream {
  follow(clause, place);
  const first = clause.type === "CompoundList" ? clause.commands[0]?.command : undefined;
  const reads = first?.type === "Command" && first.name?.value === "read";
  const name = reads ? first.args.at(-1)?.text : undefined;
  if (name === undefined) return follow(body, place);
  return repeated(name, place.input().split("\n").filter(Boolean), body, place);
}

function repeated(name: string, values: string[], body: SyntaxNode, place: ShellScope): Stream {
  const { shell } = place;
  const affordable = values.length > 0 && shell.spend(values.length * 5);
  return joined((affordable ? values : [UNKNOWN]).map((value) => {
    shell.variables.set(name, [value]);
    return follow(body, place);
  }));
}
