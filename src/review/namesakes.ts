import type { Entry, Locator, Manifest } from "../manifest/manifest.ts";
import { sameData } from "../platform/data.ts";

/**
 * Adopted sections with one title, and equal hook entries, are told apart by their place and by
 * each other. When one goes (-1) or comes back (+1), the rest learn of it, or a later review would
 * take the wrong text.
 */
export function renumberNamesakes({ components }: Manifest, moved: Entry, step: 1 | -1): void {
  const first = (moved.locator?.nth ?? 1) + (step < 0 ? 1 : 0);
  for (const entry of components) {
    const { locator } = entry;
    if (!locator || entry.id === moved.id || !sameData(nameOf(entry), nameOf(moved))) continue;
    const nth = locator.nth ?? 1;
    if (nth >= first) locator.nth = Math.max(nth + step, 1);
    if (locator.section !== undefined) updateOthers(locator, moved.locator!, step);
  }
}

function nameOf({ files, locator }: Entry): unknown {
  return [files, locator?.section ?? { ...locator, nth: undefined }];
}

function updateOthers(locator: Locator, { body, under }: Locator, step: 1 | -1): void {
  if (body === undefined || (body === locator.body && under !== locator.under)) return;
  const others = [...locator.others ?? []];
  if (step > 0) others.push(body);
  else if (others.includes(body)) others.splice(others.indexOf(body), 1);
  locator.others = others.length > 0 ? others : undefined;
}
