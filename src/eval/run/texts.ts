// The texts that a run puts to the test, for its page.
import { basename } from "node:path";
import { ownText } from "../../manifest/adopted.ts";
import { isAdopted, loadManifest } from "../../manifest/manifest.ts";
import { unlessRefused } from "../../platform/errors.ts";
import { readText } from "../../platform/files.ts";
import { renderComponents } from "../../render/components.ts";
import type { MeasuredText } from "../../results/texts.ts";
import type { Evaluation } from "../evaluation.ts";

/** Each varied component's own text, then its rewrites and the files that an arm adds. */
export function measuredTexts({ project, subject, design }: Evaluation): MeasuredText[] {
  const adopted = loadManifest(project.files).manifest.components.filter(isAdopted);
  const own = design.varied.map((component) => {
    const entry = adopted.find(({ id }) => id === component);
    const shipped = project.catalogue.filter(({ id }) => id === component);
    const text = entry
      ? ownText(project.root, entry)
      : renderComponents(project, shipped).components[0]?.body;
    return { component, text: text ?? "" };
  });
  const others = design.arms.flatMap(({ name, replaced, added = {} }): MeasuredText[] => [
    ...Object.entries(replaced).map(([component, text]) => ({ component, wording: name, text })),
    ...Object.entries(added).map(([to, from]) => ({
      component: subject.id,
      wording: `${name}: ${basename(to)}`,
      text: unlessRefused(() => readText(from)) ?? "",
    })),
  ]);
  return [...own, ...others].filter(({ text }) => text !== "");
}
