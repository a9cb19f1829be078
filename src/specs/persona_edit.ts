// The two decisions on an assumed persona. Each touches its own lines and no other byte.
import type { Config } from "../config/config.ts";
import { workTreeFiles } from "../core/layout.ts";
import { today } from "../platform/clock.ts";
import { encodeText } from "../platform/encoding.ts";
import { StoneError } from "../platform/errors.ts";
import { readSaved, writeAtomic } from "../platform/files.ts";
import { withLock } from "../platform/lock.ts";
import { resolveInside } from "../platform/paths.ts";
import { lineEndOf, splitLines, toLf } from "../platform/text.ts";
import { oneLine } from "./_markdown.ts";
import {
  fieldOf,
  findPersona,
  idOf,
  parsePersonas,
  type Persona,
  personaSections,
  readPersonas,
} from "./personas.ts";

export type Decision = { by: string } & ({ source: string } | { reason: string });

/** With a `source` the persona becomes validated. With a `reason` its risk is accepted. */
export function decidePersona(
  root: string,
  config: Config,
  id: string,
  decision: Decision,
): Persona {
  return withLock(root, () => {
    const file = readPersonas(workTreeFiles(root), config);
    const persona = findPersona(file, id);
    if (persona.evidence === null) {
      throw new StoneError(`Cannot read the evidence of "${persona.id}"`, {
        problems: file.problems,
      });
    }
    if (persona.evidence === "validated" && "reason" in decision) {
      throw new StoneError(`Cannot accept a risk for "${persona.id}": it is validated`, {
        hint: "Only an assumed persona is a risk",
      });
    }
    const target = resolveInside(root, file.path);
    const saved = readSaved(target, file.path)!;
    const text = decidedText(saved.text, persona.id, decision);
    writeAtomic(target, encodeText(text, saved.encoding));
    return findPersona(parsePersonas(toLf(text), file.path), persona.id);
  });
}

function decidedText(text: string, id: string, decision: Decision): string {
  const section = personaSections(toLf(text)).find((found) => idOf(found) === id)!;
  const evidence = fieldOf(section, "evidence")!;
  const lines = splitLines(text);
  const signed = `${today()} by ${decision.by}`;
  const fields = "source" in decision
    ? [`source: ${decision.source}`, `validated: ${signed}`]
    : [`risk_accepted: ${signed}: ${decision.reason}`];
  if ("source" in decision) {
    const word = /\b(?:assumed|validated)\b(?!(?:(?!<!--).)*-->)/i;
    const at = lines.findIndex((line, index) => index >= evidence.line - 1 && word.test(line));
    lines[at] = lines[at].replace(word, "validated");
  }
  // Earlier decisions stay. The last line of a key is the one that counts.
  let last =
    section.fields.findLast(({ key }) =>
      ["evidence", "source", "validated", "risk_accepted"].includes(key)
    )!.lastLine - 1;
  if (/<!--(?!.*-->)/.test(lines[last])) {
    while (last < lines.length - 1 && !lines[last].includes("-->")) last++;
  }
  const bullet = /^\s*(?:[-*+]|\d+[.)])\s+/.exec(lines[evidence.line - 1])?.[0] ?? "- ";
  const end = lineEndOf(lines[last] + lineEndOf(text));
  const added = fields.map((field) => end + bullet + oneLine(field)).join("");
  lines[last] = lines[last].replace(/[\r\n]*$/, (own) => added + own);
  return lines.join("");
}
