// SARIF 2.1.0, which code scanning tools read.
import type { Data } from "../platform/data.ts";
import { VERSION } from "../platform/version.ts";

export interface SarifResult {
  rule: string;
  level: "error" | "warning" | "note";
  text: string;
  /** From the repo root. Viewers drop a result that has no file. */
  path: string;
  line?: number;
  /** The reason, for a result that someone let pass. */
  suppressedFor?: string;
}

/** The document for one run of stone. `rules` gives each rule's description by its id. */
export function sarifDocument(
  rules: ReadonlyMap<string, string>,
  results: readonly SarifResult[],
): Data {
  const described = [...rules].map(([id, text]) => ({ id, shortDescription: { text } }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{
      tool: { driver: { name: "stone", version: VERSION, rules: described } },
      results: results.map(resultOf),
    }],
  };
}

function resultOf({ rule, level, text, path, line = 1, suppressedFor }: SarifResult): Data {
  const uri = path.split("/").map(encodeURIComponent).join("/");
  return {
    ruleId: rule,
    level,
    message: { text },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }],
    suppressions: suppressedFor === undefined
      ? undefined
      : [{ kind: "external", justification: suppressedFor }],
  };
}
