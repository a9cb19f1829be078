import { CONFIG_PATH } from "../../core/layout.ts";
import type { GateFinding, GateReport } from "../../gate/report.ts";
import type { Data } from "../../platform/data.ts";
import { sarifDocument, type SarifResult } from "../../ui/sarif.ts";
import { afterword } from "./text.ts";

/** The report as a SARIF document, with a rule for each check. */
export function sarifOf({ refs, findings }: GateReport): Data {
  const titles = new Map<string, string>([
    ["rules", "Show when a branch changes the rules that judge it."],
    ...refs.flatMap(({ checks }) => checks.map(({ name, title }) => [name, title] as const)),
  ]);
  return sarifDocument(titles, findings.map(resultOf));
}

function resultOf(finding: GateFinding): SarifResult {
  const { check, level, message, path, line, waiver } = finding;
  return {
    rule: check!,
    level,
    text: [message, afterword(finding)].filter(Boolean).join(". "),
    // A finding about the whole change points at its rules.
    path: path || CONFIG_PATH,
    line,
    suppressedFor: waiver?.reason,
  };
}
