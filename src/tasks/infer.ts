// The first PROJECT_CONTEXT.md: what the project's files state outright, and blanks for the rest.
import { join } from "node:path";
import { assetText } from "../core/assets.ts";
import { fillTemplate } from "../core/template.ts";
import { listIgnored } from "../git/files.ts";
import { codeSpan } from "../markdown/code_span.ts";
import { headingOf, markdownLines } from "../markdown/lines.ts";
import { valueAt } from "../platform/data.ts";
import { isFile, isFolder, listFolder, readText } from "../platform/files.ts";
import { resolveInside } from "../platform/paths.ts";
import type { TaskFolder } from "./folder.ts";
import { oneLine, paragraphLines } from "./values.ts";
import { askGit } from "./work_tree.ts";

export type KnownCommands = Partial<Record<"install" | "lint" | "typecheck" | "test_unit", string>>;

const NOT_SOURCE = /^(?:\.|(?:node_modules|vendor|dist|build|target|venv|__pycache__)$)/;
const MANIFESTS =
  /^(?:package\.json|deno\.jsonc?|pyproject\.toml|requirements\.txt|Cargo\.toml|go\.mod|Gemfile|composer\.json|pom\.xml|build\.gradle(?:\.kts)?|mix\.exs)$/;

/** The first PROJECT_CONTEXT.md. It runs none of the project's code. */
export function contextText(folder: TaskFolder, commands: KnownCommands): string {
  const { project } = folder;
  const names = listFolder(project);
  const ignored = askGit(folder, () => listIgnored(project));
  const folders = names.filter((name) =>
    name !== folder.name && !NOT_SOURCE.test(name) && !ignored?.includes(`${name}/`) &&
    isFolder(join(project, name))
  );
  const guide = names.find((name) => /^contributing(?:\.md)?$/i.test(name));
  return fillTemplate(assetText("templates/stele/PROJECT_CONTEXT.md")!, {
    summary: paragraphLines(summaryOf(project, names)).join("\n"),
    checks: inlineCode([commands.lint, commands.typecheck, commands.test_unit]),
    install: inlineCode([commands.install]),
    layout: inlineCode(folders.slice(0, 12).map((name) => `${name}/`)),
    dependencies: inlineCode(
      names.filter((name) => MANIFESTS.test(name) && isFile(join(project, name))),
    ),
    guide: inlineCode([guide]),
  }).replace(/\n{3,}/g, "\n\n");
}

/** The package's description, else the README's first paragraph if it opens with prose. */
function summaryOf(project: string, names: readonly string[]): string {
  const described = lenient(() =>
    valueAt(JSON.parse(readOwn(project, "package.json")), "description")
  );
  if (typeof described === "string" && described.trim()) return oneLine(described);
  const readme = names.find((name) => /^readme(?:\.md|\.txt)?$/i.test(name));
  const lines = markdownLines(readme && lenient(() => readOwn(project, readme)) || "");
  const end = lines.findIndex((line) => line.fenced || (headingOf(line)?.level ?? 0) > 1);
  const opening = lines.slice(0, end < 0 ? undefined : end).map((line) =>
    headingOf(line) ? "" : line.text
  );
  const prose = opening.join("\n").split(/\n\s*\n/).map((paragraph) => paragraph.trim())
    .find((paragraph) => /^\p{L}/u.test(paragraph) && !/^[-=]+$/m.test(paragraph));
  return prose && prose.length <= 600 ? oneLine(prose) : "";
}

function readOwn(project: string, name: string): string {
  return readText(resolveInside(project, name)) ?? "";
}

/** A file that cannot be read only means that less is inferred. */
function lenient<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function inlineCode(values: readonly (string | undefined)[]): string {
  return [...new Set(values)].flatMap((value) => value ? [oneLine(value)] : [])
    .map(codeSpan).join(", ");
}
