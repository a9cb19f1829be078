import { posix } from "node:path";
import type { RepoFiles } from "../../core/layout.ts";
import { StoneError } from "../../platform/errors.ts";
import { closest } from "../../platform/suggest.ts";
import { escapeRegExp } from "../../platform/text.ts";
import { type Runner, RUNNERS } from "./runners.ts";

export interface TaskCall {
  /** The command up to its task, such as `npm run lint`. */
  text: string;
  /** The usual name of the file that should define it. */
  file: string;
  defined: boolean;
  /** A defined task with nearly that name. */
  perhaps?: string;
}

const STAND_IN =
  /^(?:foo|bar|xxx|my-.*|script|script-name|task|target|command|name)$|\.[cm]?[jt]sx?$/;

/** The tasks that the repo's files define. In a monorepo, a task of any package counts. */
export class RepoTasks {
  readonly #names = new Map<Runner, string[] | undefined>();

  constructor(readonly files: RepoFiles, readonly paths: readonly string[]) {}

  /** Undefined where a simple command calls no task, or the repo's tasks cannot be known. */
  callIn(command: string): TaskCall | undefined {
    const runner = RUNNERS.find(({ call }) => call.test(command));
    if (!runner || command.includes("--if-present")) return undefined;
    const [text, task] = runner.call.exec(command)!;
    if (!this.#names.has(runner)) this.#names.set(runner, this.#read(runner));
    const names = this.#names.get(runner);
    if (!names) return undefined;
    const fits = (name: string): boolean =>
      name.includes("*") &&
      new RegExp(`^${name.split(/\*+/).map(escapeRegExp).join(".*")}$`).test(task);
    if (names.includes(task) || names.some(fits)) return { text, file: runner.file, defined: true };
    if (STAND_IN.test(task)) return undefined;
    return { text, file: runner.file, defined: false, perhaps: closest(task, names) };
  }

  #read({ files, generator, tasks }: Runner): string[] | undefined {
    const named = (pattern: RegExp): string[] =>
      this.paths.filter((path) => pattern.test(posix.basename(path)));
    const homes = named(files);
    if (homes.length === 0 || (generator && named(generator).length > 0)) return undefined;
    const names = homes.flatMap((home) => {
      try {
        return tasks(this.files.read(home) ?? "");
      } catch (error) {
        if (!(error instanceof StoneError)) throw error;
        // Below the root, a file that cannot be read is mostly a template or test data.
        return home.includes("/") ? [] : ["*"];
      }
    });
    return [...new Set(names)];
  }
}
