import { CONFIG_PATH } from "../../core/layout.ts";
import type { GateFinding, GateReport } from "../../gate/report.ts";
import type { Data } from "../../platform/data.ts";
import { VERSION } from "../../platform/version.ts";
import { afterword } from "./text.ts";

/** The report in SARIF 2.1.0, which code scanning tools read. */
export function sarifOf({ refs, findings }: GateReport): Data {
  const titles = new Map<string, string>([
    ["rules", "Show when a branch changes the rules that judge it."],
    ...refs.flatMap(({ checks }) => checks.map(({ name, title }) => [name, title] as const)),
  ]);
  const rules = [...titles].map(([id, text]) => ({ id, shortDescription: { text } }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{
      tool: { driver: { name: "stone", version: VERSION, rules } },
      results: findings.map(resultOf),
    }],
  };
}

function resultOf(finding: GateFinding): Data {
  const { check, level, message, path, line, waiver } = finding;
  // Viewers drop a result with no file, so one about the whole change points at its rules.
  const uri = (path || CONFIG_PATH).split("/").map(encodeURIComponent).join("/");
  return {
    ruleId: check,
    level,
    message: { text: [message, afterword(finding)].filter(Boolean).join(". ") },
    locations: [{
      physicalLocation: { artifactLocation: { uri }, region: { startLine: line ?? 1 } },
    }],
    suppressions: waiver && [{ kind: "external", justification: waiver.reason }],
  };
}
