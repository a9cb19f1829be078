import { type RepoFiles, RESULTS_FOLDER } from "../core/layout.ts";
import { parseMarkdown } from "../markdown/document.ts";
import { sortedUnique } from "../platform/text.ts";

export interface ResultFile {
  path: string;
  component: string;
  model: string;
  text: string;
}

/** The files of `evals/results/` that name a component and a model, in name order. */
export function readResultFiles(files: RepoFiles): ResultFile[] {
  return files.list(RESULTS_FOLDER).filter((name) => /\.md$/i.test(name)).flatMap((name) => {
    const path = `${RESULTS_FOLDER}/${name}`;
    const text = files.read(path) ?? "";
    const model = /^Model: `([^`\n]+)`/m.exec(text);
    const component = model && componentOf(text.slice(0, model.index)) || componentOf(text);
    return component && model ? [{ path, component, model: model[1], text }] : [];
  });
}

export function modelsTested(results: readonly ResultFile[], id: string): string[] {
  return sortedUnique(
    results.filter(({ component }) => component === id).map(({ model }) => model),
  );
}

/** The title is above the model, so the tables below need no parsing. */
function componentOf(text: string): string | undefined {
  return parseMarkdown(text).headings
    .flatMap(({ level, title }) =>
      level === 1 && /^Eval results: (\S+)$/.exec(title)?.[1] || []
    )[0];
}
