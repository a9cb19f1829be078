// The front matter of a delta: when it was applied, and what it was written against.
import { splitFrontMatter } from "../markdown/front_matter.ts";
import { isRecord } from "../platform/data.ts";
import { parseYaml } from "../platform/yaml.ts";
import type { Report } from "./_markdown.ts";

export interface DeltaHead {
  /** Set once the delta is applied. */
  applyOrder: number | undefined;
  /** Requirement id to the fingerprint of the text that the delta modifies or removes. */
  base: Record<string, string>;
}

/** The form that stone writes. Reading it without the YAML parser keeps a large check quick. */
const AS_WRITTEN =
  /^(?:apply_order: ([1-9]\d{0,14})\n)?(?:base:\n((?: {2}[a-z][a-z0-9-]*\.R\d+: sha256:[0-9a-f]+\n)+))?$/;

/** Reads a delta's front matter. A wrong value is reported and left out; broken YAML throws. */
export function readHead(head: string, path: string, report: Report): DeltaHead {
  const plain = AS_WRITTEN.exec(head);
  if (plain) {
    const pairs = plain[2]?.trim().split("\n").map((line) => line.trim().split(": ")) ?? [];
    return { applyOrder: plain[1] ? Number(plain[1]) : undefined, base: Object.fromEntries(pairs) };
  }
  const result: DeltaHead = { applyOrder: undefined, base: {} };
  const source = parseYaml(head, path, 2);
  if (source.data === null) return result;
  if (!isRecord(source.data)) {
    report(2, "The front matter must be a map", 'Write it as "key: value" lines');
    return result;
  }
  const { apply_order: order = null, base = null } = source.data;
  if (Number.isSafeInteger(order) && Number(order) >= 1) result.applyOrder = Number(order);
  else if (order !== null) {
    report(
      source.lineOf(["apply_order"]) ?? 2,
      '"apply_order" must be a whole number of 1 or more, with no quotes',
      "Leave it to `stone spec apply`",
    );
  }
  if (isRecord(base) && Object.values(base).every((value) => typeof value === "string")) {
    result.base = base as DeltaHead["base"];
  } else if (base !== null) {
    report(
      source.lineOf(["base"]) ?? 2,
      '"base" must map requirement ids to fingerprints',
      "Delete it, and let `stone spec pin` write it",
    );
  }
  return result;
}

/** The LF text of a delta with these fields first in its front matter. Other lines stay. */
export function withHead(text: string, { applyOrder, base }: DeltaHead): string {
  const { head, body } = splitFrontMatter(text);
  const pins = Object.entries(base).map(([id, fingerprint]) => `  ${id}: ${fingerprint}\n`);
  const own = (applyOrder === undefined ? "" : `apply_order: ${applyOrder}\n`) +
    (pins.length === 0 ? "" : `base:\n${pins.join("")}`);
  if (head === undefined) return own === "" ? text : `---\n${own}---\n\n${text.replace(/^\n/, "")}`;
  return `---\n${own}${otherLines(head)}---\n${body}`;
}

/** What is left of front matter without stone's two keys. Their comments stay. */
function otherLines(head: string): string {
  if (head.trimStart().startsWith("{")) {
    return Object.entries(parseYaml(head, "front matter").data as object)
      .filter(([key]) => key !== "apply_order" && key !== "base")
      .map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}\n`).join("");
  }
  const indent = /^ *(?=[^\s#])/m.exec(head)?.[0] ?? "";
  return head.replace(new RegExp(`^${indent}`, "gm"), "").replace(
    /^["']?(?:apply_order|base)["']?[ \t]*:.*\n(?:(?:[ \t#].*)?\n)*/gm,
    (own) => own.match(/#.*\n/g)?.join("") ?? "",
  );
}
