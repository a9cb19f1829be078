import type { Profile } from "../config/profiles.ts";
import { assetData } from "../core/assets.ts";
import type { ChangedFile } from "../git/diff.ts";
import type { CommitFiles } from "./commit_files.ts";
import type { Commit } from "./commits.ts";
import type { PullRequest } from "./pull_request.ts";
import type { Candidate } from "./range.ts";
import type { GateFinding } from "./report.ts";
import type { Rules } from "./rules.ts";
import type { CommitProject, Scratch } from "./scratch.ts";

/** All that a built-in check may look at. None of it comes from the work tree. */
export interface Subject {
  root: string;
  candidate: Candidate;
  rules: Rules;
  /** The ids of the components that are on. */
  active: Set<string>;
  commits: Commit[];
  changes: ChangedFile[];
  /** The files of the commit that is judged. */
  files: CommitFiles;
  /** That commit's own config, and what it renders. Throws if it cannot be read. */
  own(): CommitProject;
  pullRequest: PullRequest;
  /** The profile that the pull request names, else the branch's commits, else its records. */
  namedProfile?: Profile;
  /** That one, or the only one. */
  profile?: Profile;
  /** What shows an agent's part in the change, as a clause. */
  byAgent?: string;
  /** Where the branch left its base. */
  mergeBase?: string;
  /** A folder that holds the base's `.gitattributes`. */
  attributes: string;
  scratch: Scratch;
}

export interface Outcome {
  findings?: GateFinding[];
  /** Why the check could not judge. */
  skipped?: string;
  note?: string;
}

export type Check = (subject: Subject) => Outcome | Promise<Outcome>;

/** `framework/check_patterns.yaml`, which explains the keys. */
interface GateData {
  ticket_fields: { all: string[]; builds: string[]; profiles: Record<string, string[]> };
  agents: { accounts: string[]; signatures: string[] };
  size: { uncounted: string[]; generated_header: string };
  tests: Record<
    | "names"
    | "inline"
    | "support"
    | "declares"
    | "focuses"
    | "skips"
    | "may_skip"
    | "conditions"
    | "inline_start",
    string[]
  >;
  instruction_text: { faults: Record<string, string[]>; common: string[]; hosts: string[] };
  installs_outside: string;
}

let data: GateData | undefined;

export function gateData(): GateData {
  return data ??= assetData("framework/check_patterns.yaml") as GateData;
}
