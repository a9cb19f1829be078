import { untilInterrupted } from "../platform/interrupt.ts";
import { Searcher } from "./checks/searcher.ts";
import { removeScratch, SCRATCH_PREFIX } from "./scratch.ts";
import { Watchdog } from "./watchdog.ts";

/** What one command's trials share, and what must be gone when it ends. */
export class Session {
  readonly searcher = new Searcher();
  readonly #folders = new Set<string>();
  readonly #files: Deno.FsFile[] = [];
  readonly #watchdog = new Watchdog();

  /** Ctrl-C aborts `signal`, which ends each running process. */
  private constructor(readonly signal: AbortSignal) {}

  static run<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return untilInterrupted(async (signal) => {
      const session = new Session(signal);
      try {
        return await work(session);
      } finally {
        session.searcher.close();
        for (const folder of session.#folders) session.release(folder);
        for (const file of session.#files) file.close();
        await session.#watchdog.close();
      }
    });
  }

  /** A folder in the system's temporary folder, where no instruction file lies above it. */
  newFolder(): string {
    const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: SCRATCH_PREFIX }));
    this.#folders.add(folder);
    this.#watchdog.note({ folders: [...this.#folders] });
    return folder;
  }

  /** Removes a folder from `newFolder`, unless it is to be kept. */
  release(folder: string, keep: boolean = false): void {
    this.#folders.delete(folder);
    if (!keep) removeScratch(folder);
    this.#watchdog.note({ folders: [...this.#folders] });
  }

  /** Keeps a file open until the session ends. */
  hold(file: Deno.FsFile): void {
    this.#files.push(file);
  }

  /** Lets Ctrl-C through in the middle of long synchronous work. */
  async allowInterrupt(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve));
    this.signal.throwIfAborted();
  }
}
