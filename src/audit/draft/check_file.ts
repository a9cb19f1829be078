// A component's file of drafted checks.
import { draftPath } from "../../behaviour/checks.ts";
import { compileFile } from "../../behaviour/compile.ts";
import { isRecord } from "../../platform/data.ts";
import { hasErrors, unlessRefused } from "../../platform/errors.ts";
import { sha256 } from "../../platform/hash.ts";
import { parseYaml } from "../../platform/yaml.ts";
import { toYaml, updateYaml } from "../../platform/yaml_edit.ts";
import type { ProvenCheck } from "./examples.ts";

/** The line that accepting takes out. It ends in a hash of the other lines. */
const MARK = /^draft: true #.*\(([\da-f]{8})\)\n/m;

/** True if a model wrote all of this draft, and nobody has changed it. */
export function isUntouched(text: string): boolean {
  return MARK.exec(text)?.[1] === fingerprint(text.replace(MARK, ""));
}

/**
 * The draft's text with these checks after those that it has. Undefined where a person's draft
 * cannot take them as it stands.
 */
export function draftTextWith(
  id: string,
  before: string | undefined,
  added: readonly ProvenCheck[],
): string | undefined {
  const items = added.map(checkText).join("");
  if (before === undefined || isUntouched(before)) {
    const rest = (before?.replace(MARK, "") ?? `${toYaml({ component: id })}checks:\n`) + items;
    const mark = "draft: true # Nothing is decided by a draft. To accept it: stone audit --accept";
    return rest.replace("\n", () => `\n${mark} ${id} (${fingerprint(rest)})\n`);
  }
  const path = draftPath(id);
  const data = unlessRefused(() => parseYaml(before, path).data);
  if (!isRecord(data) || !Array.isArray(data.checks)) return undefined;
  const checks = [...data.checks, ...added.map(({ written }) => written)];
  // The first keeps each check's comments, and works where the list comes last and is indented so.
  return [`${before.trimEnd()}\n${items}`, updateYaml(before, { ...data, checks }, path)].find(
    (text) => {
      const file = unlessRefused(() => compileFile(parseYaml(text, path)));
      return file && !hasErrors(file.problems) && file.checks.length === checks.length;
    },
  );
}

/** The comments above a check of a draft: the rule's words and the examples. */
export function notesOn(text: string, name: string): string[] {
  const lines = text.split("\n").map((line) => line.trim());
  const at = lines.findIndex((line) => line.replace(/["']/g, "") === `- name: ${name}`);
  const first = lines.findLastIndex((line, index) => index < at && !line.startsWith("#")) + 1;
  return lines.slice(first, Math.max(at, 0)).map((line) => line.replace(/^#\s*/, ""));
}

function checkText({ written: { name, ...forms }, quote, good, bad }: ProvenCheck): string {
  return [
    `# From: ${quote}`,
    `# Passes: ${good}`,
    `# Fails: ${bad}`,
    `- ${toYaml({ name }).trim()}`,
    ...Object.entries(forms).map(([key, events]) => `  ${key}: ${inline(events)}`),
  ].map((line) => `  ${line}\n`).join("");
}

/** The keys have passed the schema, and JSON's strings are YAML's too. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  return `{ ${Object.entries(value).map(([key, item]) => `${key}: ${inline(item)}`).join(", ")} }`;
}

function fingerprint(text: string): string {
  return sha256(text).slice(0, 8);
}
