import type { Entry, Manifest } from "../manifest/manifest.ts";
import { sameData } from "../platform/data.ts";

/**
 * Adopted sections with one title are told apart by their place. When one goes (-1) or comes back
 * (+1), those after it are renumbered, or a later review would take the wrong text.
 */
export function renumberNamesakes({ components }: Manifest, moved: Entry, step: 1 | -1): void {
  const nameOf = ({ files, locator }: Entry): unknown => [files, { ...locator, nth: undefined }];
  const first = (moved.locator?.nth ?? 1) + (step < 0 ? 1 : 0);
  for (const entry of components) {
    if (!entry.locator || entry.id === moved.id || !sameData(nameOf(entry), nameOf(moved))) {
      continue;
    }
    const nth = entry.locator.nth ?? 1;
    if (nth >= first) entry.locator.nth = nth + step > 1 ? nth + step : undefined;
  }
}
