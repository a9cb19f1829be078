import type { Check } from "../behaviour/check.ts";
import type { RepoFiles } from "../core/layout.ts";
import { roleNames } from "../core/roles.ts";
import { loadCallFormat } from "../harness/events/calls_file.ts";
import type { CallFormat } from "../harness/events/tool_calls.ts";
import { formatProblem } from "../platform/errors.ts";
import { type EnforcedRule, loadEnforced, obstacleTo } from "./enforced.ts";
import type { Protocol } from "./protocol.ts";

/** All that the behaviour hook needs for one harness, as plain data. */
export interface Rulebook {
  /** Those that this harness can enforce. */
  checks: Check[];
  rules: Omit<EnforcedRule, "checks">[];
  format: CallFormat;
  roles: string[];
  /** The files that install the hook in this harness. */
  installedIn: string[];
  /** What is wrong in the files that gave no checks. */
  faults: string[];
}

/** Reads only through `files`, so that the result can be kept until one of them changes. */
export function makeRulebook(files: RepoFiles, protocol: Protocol): Rulebook {
  const { rules, errors } = loadEnforced(files);
  return {
    checks: rules.flatMap(({ checks }) => checks).filter((check) => !obstacleTo(check, protocol)),
    rules: rules.map(({ component, path, text }) => ({ component, path, text })),
    format: loadCallFormat(files, protocol.id),
    roles: roleNames(files),
    installedIn: (protocol.install.behaviour ?? [])
      .flatMap(({ json, file }) => (json ?? file)?.replace("<%name%>", "behaviour") ?? []),
    faults: errors.map(formatProblem),
  };
}
