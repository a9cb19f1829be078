import { type RepoFiles, RESULTS_FOLDER } from "../core/layout.ts";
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
    const component = /^# Eval results: (\S+)[ \t]*$/m.exec(text)?.[1];
    const model = /^Model: `([^`\n]+)`/m.exec(text)?.[1];
    return component && model ? [{ path, component, model, text }] : [];
  });
}

export function modelsTested(results: readonly ResultFile[], id: string): string[] {
  return sortedUnique(
    results.filter(({ component }) => component === id).map(({ model }) => model),
  );
}
