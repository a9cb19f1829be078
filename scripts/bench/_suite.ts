// The form of a benchmark. `scripts/bench/<topic>.ts` default-exports a `Topic`; see `start.ts`.
import type { RunOptions, TestRepo } from "../../tests/support/repo.ts";
import type { ToolName } from "../../tests/support/tools.ts";

/** One command line to time. It runs in the repo with the repo's environment. */
export interface Contender extends RunOptions {
  name: string;
  repo: TestRepo;
  argv: string[];
  /** Runs before each run and is not timed: puts back what a run changes. */
  reset?: () => unknown;
  /** The exit code of a run that did the work; 0 by default. Any other stops the benchmark. */
  code?: number;
}

export type Target =
  /** stone takes at most this many times as long as the other. */
  | { within: number }
  /** The other takes at least this many times as long as stone. */
  | { faster: number };

/** stone beside others on the same work. Their runs take turns, so that noise hits all alike. */
export interface Comparison {
  /** What is done, and at what size: "render, 55 files". */
  work: string;
  stone: Omit<Contender, "name">;
  /** One row each. Without a `target` the ratio is only reported. */
  against?: (Contender & { target?: Target })[];
  /** Targets that need no other program. */
  maxSeconds?: number;
  maxMiB?: number;
  /** Timed runs of each, after one to warm up. By default 5 to 41, as many as fit in 10 s. */
  runs?: number;
}

/** A figure that is not the time of a whole process, so a topic takes it by itself. */
export interface Finding {
  work: string;
  figures: string;
  target: string;
  met: boolean;
  runs: number;
}

export interface Bench {
  /** The path of the compiled binary. */
  stone: string;
  /** A temporary git repo, removed afterwards, whose `stone` on PATH is the binary. */
  repo(files?: Record<string, string>): TestRepo;
  /** Runs the binary to prepare a repo, untimed. Insists on exit code 0, and returns stdout. */
  prepare(repo: TestRepo, ...args: string[]): Promise<string>;
  /** An empty program, compiled by the same route as the binary. */
  empty(target?: Target): Contender & { target?: Target };
  /** Installs a pinned peer, and returns its path. Every repo has its telemetry switched off. */
  peer(name: ToolName): Promise<string>;
  /** Measures now, and adds the rows to the table. */
  compare(comparison: Comparison): Promise<void>;
  /** Adds a row to the table. */
  record(finding: Finding): void;
}

export type Topic = (bench: Bench) => Promise<void>;
