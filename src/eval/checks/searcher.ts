import { StoneError } from "../../platform/errors.ts";

const PATTERN_SECONDS = 5;

const WORKER = `onmessage = ({ data: [source, flags, text] }) => {
  try { postMessage(new RegExp(source, flags).test(text)); } catch (error) { postMessage(error.message); }
};
postMessage(true);`;

/** Runs users' patterns on another thread, since nothing else can stop one that runs away. */
export class Searcher {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  test(pattern: RegExp, text: string): Promise<boolean> {
    const result = this.#queue.then(() => this.#ask(pattern, text));
    this.#queue = result.catch(() => {});
    return result;
  }

  close(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  async #ask({ source, flags }: RegExp, text: string): Promise<boolean> {
    const worker = this.#worker ??= await startWorker();
    return await new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.close();
        reject(new StoneError(`The pattern did not finish in ${PATTERN_SECONDS} s`));
      }, PATTERN_SECONDS * 1000);
      worker.onmessage = ({ data }): void => {
        clearTimeout(timer);
        if (typeof data === "boolean") resolve(data);
        else reject(new StoneError(`The pattern failed: ${data}`));
      };
      worker.postMessage([source, flags, text]);
    });
  }
}

function startWorker(): Promise<Worker> {
  const url = `data:application/javascript;base64,${btoa(WORKER)}`;
  const worker = new Worker(url, { type: "module" });
  return new Promise((resolve) => worker.onmessage = () => resolve(worker));
}
