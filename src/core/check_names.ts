// A check has a code, which configs, JSON and SARIF keep, and a name, which people read and type.

const NAMES: Record<string, string> = {
  K1: "lint",
  K2: "types",
  K3: "unit-tests",
  K4: "integration-tests",
  K5: "acceptance-tests",
  K6: "protected-paths",
  K7: "change-size",
  K8: "architecture",
  K9: "complexity",
  K10: "mutation-tests",
  K11: "property-tests",
  K12: "differential-tests",
  K13: "secrets",
  K14: "evidence",
  K15: "instruction-size",
  K16: "spike-branches",
  K18: "personas",
  K19: "specs",
  K21: "ticket",
  K22: "instruction-text",
};

/** `K6` for `check.k6`. A check with no K code has its name as its code: `drift`. */
export function checkCode(id: string): string {
  return id.replace(/^check\./, "").replace(/^k(?=\d+$)/, "K");
}

/** `protected-paths` for `K6`. A name that is among the `codes` is a repo's own check's, and stays so. */
export function checkName(code: string, codes: readonly string[] = []): string {
  return Object.hasOwn(NAMES, code) && !codes.includes(NAMES[code]) ? NAMES[code] : code;
}

/** The code of the check that a person names by its name, its code or its id, in any case. */
export function codeNamed(written: string, codes: readonly string[] = []): string {
  const code = checkCode(written.trim().toLowerCase());
  const name = code.replace(/\s+/g, "-");
  return Object.keys(NAMES).find((other) => checkName(other, codes) === name) ?? code;
}
