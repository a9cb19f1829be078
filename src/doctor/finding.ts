import { problemsOf } from "../platform/errors.ts";

export interface DoctorFinding {
  check: string;
  /** `note` is something to know that could not be checked. */
  level: "ok" | "note" | "warning" | "error";
  message: string;
  /** From the repo's root, or absolute for a file of the user's. */
  path?: string;
  line?: number;
  /** How to mend it. */
  hint?: string;
}

/** Runs one part of the examination. A file that it cannot read is a finding, not the end. */
export function findingsOf(check: string, work: () => DoctorFinding[]): DoctorFinding[] {
  try {
    return work();
  } catch (error) {
    return problemsOf(error, "").map((problem) => ({
      ...problem,
      check,
      path: problem.path || undefined,
    }));
  }
}
