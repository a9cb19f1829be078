// What the gate reports. These are the fields of `stone gate --json`.
import type { Problem } from "../platform/errors.ts";

/** `path` is empty for a finding about the change as a whole. */
export interface GateFinding extends Problem {
  commit?: string;
  /** The end of what a failed command printed. */
  output?: string;
  waiver?: Waived;
}

export interface Waived {
  reason: string;
  source: "config" | "pull-request";
  owner?: string;
  until?: string;
}

export type Status = "passed" | "failed" | "warned" | "waived" | "skipped";

export interface CheckResult {
  /** The component: `check.k6`. */
  id: string;
  /** The code, which is the `check` of its findings: `K6`. */
  name: string;
  /** The name that people read: `protected-paths`. */
  label: string;
  title: string;
  status: Status;
  seconds: number;
  /** Why it was skipped, or what it measured. */
  note?: string;
}

/** The verdict on one commit. */
export interface RefReport {
  ref: string;
  head: string;
  base: string | null;
  merge_base: string | null;
  commits: number;
  rules_from: "base" | "head";
  /** What shows an agent's part in the change. */
  agent: string | null;
  checks: CheckResult[];
  findings: GateFinding[];
  notices: string[];
}

export interface GateReport {
  ok: boolean;
  refs: Omit<RefReport, "findings">[];
  findings: (GateFinding & { ref: string })[];
  notices: string[];
}

/** Joins the verdicts on several commits. It is `ok` unless one has an error. */
export function gateReport(refs: readonly RefReport[], notices: string[]): GateReport {
  const findings = refs.flatMap(({ ref, findings }) => findings.map((one) => ({ ref, ...one })));
  return {
    ok: !findings.some(({ level }) => level === "error"),
    refs: refs.map(({ findings: _, ...rest }) => rest),
    findings,
    notices,
  };
}

/** The name by which a person knows the check of a finding. */
export function shownCheck({ refs }: GateReport, { check = "" }: GateFinding): string {
  return refs.flatMap(({ checks }) => checks).find(({ name }) => name === check)?.label ?? check;
}
