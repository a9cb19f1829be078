import { isAbsolute, resolve } from "node:path";
import type { Function as ShellFunction } from "unbash";
import { isFolder, readText } from "../platform/files.ts";
import { LIMITS } from "../platform/limits.ts";
import { type Effects, pathFrom, type PathWrite } from "./path_write.ts";

/** Stands for text that is known only once the command runs. No path can hold it. */
export const UNKNOWN = "\0";

/** What a command reads or prints. Most is never needed, so it is worked out on demand. */
export type Stream = () => string;
export const unknownStream: Stream = () => UNKNOWN;

/** One after the other. It is worked out once and has a limit, since `cat a a > a` doubles it. */
export function joined(streams: readonly Stream[]): Stream {
  let text: string | undefined;
  return () => {
    text ??= streams.map((stream) => stream()).join("");
    return text = text.length > LIMITS.textFileBytes ? UNKNOWN : text;
  };
}

/** One run of a program. */
export interface Call {
  args: string[];
  input: Stream;
  shell: Shell;
  /** Follows another program that this one starts. */
  run(argv: readonly string[], shell?: Shell): Stream;
  /** Follows shell code that this one runs. */
  evaluate(code: string, shell: Shell): Stream;
}

/** Records what a program would change, and returns its output where that can be told. */
export type Program = (call: Call) => Stream | void;

/** A simple command, as the shell would start it. */
export interface Started {
  /** Its words, then those of the program that each wrapper in it starts. */
  forms: string[][];
  input: Stream;
  shell: Shell;
  /** How many changes came before it. */
  after: number;
}

/** Follows a command that ran at another time or place: the disk and the environment are not read. */
export interface Replay {
  started: Started[];
  programNamed(path: string): Program | undefined;
}

/** What is shared by every shell that one command starts. */
export interface World {
  replay?: Replay;
  effects: Effects;
  /** Files and folders that the command has made so far, which the disk does not show yet. */
  files: Map<string, Stream>;
  folders: Set<string>;
  /** How much more work may go into loops, calls and walks of folders. */
  budget: number;
  /** A program other than `cd` has run, so that a folder which the disk lacks may be there. */
  started?: boolean;
}

/** The state of a shell that is followed and never run. */
export class Shell {
  /** Where the shell still is, after a `cd` that will fail. A path is then judged from both. */
  stayedIn?: string;

  constructor(
    public cwd: string,
    readonly world: World,
    /** A variable is a list, which serves arrays and `$@` too. */
    readonly variables: Map<string, string[]> = new Map(),
    readonly functions: Map<string, ShellFunction> = new Map(),
    readonly folderStack: string[] = [],
  ) {}

  /** A subshell, in `folder` if one is given. */
  fork(folder?: string): Shell {
    const { cwd, world, variables, functions, folderStack } = this;
    const child = new Shell(cwd, world, new Map(variables), new Map(functions), [...folderStack]);
    child.stayedIn = this.stayedIn;
    if (folder !== undefined) child.enter(folder);
    return child;
  }

  enter(folder: string): void {
    this.variables.set("OLDPWD", [this.cwd]);
    const path = this.path(folder);
    const fails = !this.world.started && !this.world.replay && !path.includes(UNKNOWN) &&
      !this.isFolder(path);
    this.stayedIn = fails ? this.stayedIn ?? this.cwd : undefined;
    this.cwd = path.includes(UNKNOWN) ? path : resolve(path);
  }

  variable(name: string): string[] {
    if (name === "PWD") return [this.cwd];
    if (/^[1-9]\d*$/.test(name)) return [this.variables.get("@")?.[Number(name) - 1] ?? UNKNOWN];
    return this.variables.get(name === "*" ? "@" : name) ??
      [(!this.world.replay && /^\w+$/.test(name) && Deno.env.get(name)) || UNKNOWN];
  }

  isFolder(path: string): boolean {
    return !this.world.replay && isFolder(path);
  }

  /** Absolute, unless its start is unknown. */
  path(word: string): string {
    return word.startsWith(UNKNOWN) ? word : pathFrom(this.cwd, word);
  }

  change(word: string, how: Omit<PathWrite, "path"> = {}): void {
    const path = this.path(word);
    if (word === "" || !isAbsolute(path)) return;
    const vague = how.vague || path.includes(UNKNOWN);
    for (const one of new Set([path, this.stayedIn ? pathFrom(this.stayedIn, word) : path])) {
      this.world.effects.changes.push({ ...how, path: one.replaceAll(UNKNOWN, "*"), vague });
    }
  }

  /** The text of a file, as an earlier part of the command left it, or else from the disk. */
  read(word: string): Stream {
    return this.written(word) ?? (() => {
      if (this.world.replay) return UNKNOWN;
      try {
        return readText(this.path(word)) ?? UNKNOWN;
      } catch {
        return UNKNOWN;
      }
    });
  }

  written(word: string): Stream | undefined {
    return this.world.files.get(resolve(this.path(word)));
  }

  /** Takes from the budget. False once it is spent. */
  spend(amount: number = 1): boolean {
    return (this.world.budget -= amount) > 0;
  }
}
