import { groupBy } from "../platform/data.ts";

interface Located {
  files: string[];
  locator?: {
    section?: string;
    body?: string;
    words?: string;
    others?: string[];
    copied?: boolean;
  };
}

/**
 * Migrates the section locators of release 2.0.0, in place. They do not say which other sections
 * had their title or their text, and the entries beside them do.
 */
export function completeLocators(entries: readonly Located[]): void {
  const sections = entries.flatMap(({ files, locator }) =>
    locator?.body === undefined ? [] : [{ file: files.join("\n"), locator }]
  );
  const byTitle = groupBy(sections, ({ file, locator }) => `${file}\n${locator.section}`);
  const byBody = groupBy(sections, ({ file, locator }) => `${file}\n${locator.body}`);
  for (const { file, locator } of sections) {
    if (locator.words !== undefined) continue;
    const others = byTitle.get(`${file}\n${locator.section}`)!
      .filter((other) => other.locator !== locator).map((other) => other.locator.body!);
    if (others.length > 0) locator.others ??= others;
    if (byBody.get(`${file}\n${locator.body}`)!.length > 1) locator.copied = true;
  }
}
