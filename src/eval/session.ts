import { StoneError } from "../platform/errors.ts";
import { Searcher } from "./checks/searcher.ts";

const STOP_SIGNALS: Deno.Signal[] = Deno.build.os === "windows"
  ? ["SIGINT"]
  : ["SIGINT", "SIGTERM", "SIGHUP"];

/** What one command's trials share, and what must be gone when it ends. */
export class Session {
  readonly searcher = new Searcher();
  readonly #stop = new AbortController();
  readonly #folders = new Set<string>();

  /** Runs `work`. Ctrl-C aborts `signal`, which ends each running process and fails the work. */
  static async run<T>(work: (session: Session) => Promise<T>): Promise<T> {
    const session = new Session();
    const interrupt = (): void => session.#stop.abort(new StoneError("Interrupted"));
    for (const signal of STOP_SIGNALS) Deno.addSignalListener(signal, interrupt);
    try {
      return await work(session);
    } finally {
      for (const signal of STOP_SIGNALS) Deno.removeSignalListener(signal, interrupt);
      session.searcher.close();
      for (const folder of session.#folders) session.release(folder);
    }
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** A folder in the system's temporary folder, where no instruction file lies above it. */
  newFolder(): string {
    const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "work-" }));
    this.#folders.add(folder);
    return folder;
  }

  /** Removes a folder from `newFolder`, unless it is to be kept. */
  release(folder: string, keep: boolean = false): void {
    this.#folders.delete(folder);
    if (!keep) removeScratch(folder);
  }
}

/** Some tools leave folders read-only. What still cannot go is left to the system's clean-up. */
export function removeScratch(folder: string): void {
  for (const unlock of [false, true]) {
    try {
      if (unlock) makeWritable(folder);
      return Deno.removeSync(folder, { recursive: true });
    } catch {
      continue;
    }
  }
}

function makeWritable(folder: string): void {
  Deno.chmodSync(folder, 0o700);
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    if (isDirectory) makeWritable(`${folder}/${name}`);
  }
}
