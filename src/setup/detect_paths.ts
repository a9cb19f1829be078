// Where a repo keeps its source, tests and checks, judged by the names of its files.
import { groupBy } from "../platform/data.ts";
import { pathMatcher } from "../platform/glob.ts";
import { sortedUnique } from "../platform/text.ts";

const LANGUAGES: Record<string, RegExp> = {
  "TypeScript": /\.[cm]?tsx?$/,
  "JavaScript": /\.(?:[cm]?jsx?|vue|svelte)$/,
  "Python": /\.py$/,
  "Go": /\.go$/,
  "Rust": /\.rs$/,
  "Java": /\.java$/,
  "Kotlin": /\.kt$/,
  "Scala": /\.scala$/,
  "Ruby": /\.rb$/,
  "PHP": /\.php$/,
  "C#": /\.cs$/,
  "C or C++": /\.(?:c|cc|cpp|cxx|h|hpp)$/,
  "Swift": /\.swift$/,
  "Elixir": /\.exs?$/,
  "Dart": /\.dart$/,
  "Shell": /\.(?:sh|bats)$/,
};

/** Files that say nothing about the repo's own layout. */
const NOT_OURS =
  /(?:^|\/)(?:\.[^/]+|node_modules|vendor|third[_-]party|venv|dist|target)\/|^evals\//;
const DATA = /(?:^|\/)(?:fixtures|testdata)\//;
const NOT_SOURCE = /^(?:docs?|examples?|samples?|scripts|tools|bench(?:es|marks?)?)\//;
const TEST_FOLDER = /^(?:[Tt]ests?|__tests__|spec|e2e|cypress|androidTest|.+\.\w*Tests?)$/;
/** What tests are judged by or built from, wherever it lies. */
const TEST_SUPPORT =
  /(?:^|\/)(__(?:snapshots|image_snapshots|toolsnaps|mocks|fixtures)__|testdata|test[_-]?(?:utils?|helpers?|support|fixtures))\//;
const SNAPSHOT = /\.(?:snap|ambr|golden)$|\.(?:approved|verified)\.\w+$/;
const HELPER_FILE =
  /^(?:test[_-]?(?:utils?|helpers?|setup)|setupTests|(?:jest|vitest)[.-]setup|tests(?=\.rs))\.\w+$/i;
const INLINE_TEST = /^\s*#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*test\b)/m;
const WORKSPACE_FOLDER = /^(?:packages|apps|crates|services|libs|modules)$/;
const CHECK_PATHS = [
  ".github/workflows/",
  ".gitlab-ci.yml",
  ".circleci/",
  ".husky/",
  ".pre-commit-config.yaml",
  "lefthook.yml",
];
/** More folders of one name than this are written as one pattern. */
const FEW = 3;

/** Leaves out the files that are not the project's own work. */
export function ownFiles(files: readonly string[]): string[] {
  return files.filter((path) => !NOT_OURS.test(path) && !DATA.test(path));
}

/** The languages with at least a tenth of the code files, the largest first. */
export function detectLanguages(files: readonly string[]): string[] {
  const code = files.flatMap((path) => languageOf(path) ?? []);
  return [...groupBy(code, String)].filter(([, found]) => found.length * 10 >= code.length)
    .sort(([, a], [, b]) => b.length - a.length).map(([name]) => name);
}

/**
 * Patterns for the test folders, for the tests that stand beside their source, and for the
 * snapshots and helpers among `all` the repo's files that those leave out.
 */
export function detectTestPaths(
  files: readonly string[],
  all: readonly string[] = files,
): string[] {
  const code = files.filter(languageOf);
  const folders = sortedUnique(code.flatMap((path) => testFolderOf(path) ?? []));
  const patterns = [...groupBy(folders, (folder) => folder.split("/").at(-2)!)]
    .flatMap(([name, found]) => found.length > FEW ? [`**/${name}/`] : found);
  const colocated = code.filter((path) => !testFolderOf(path))
    .flatMap((path) => colocatedPattern(path) ?? []);
  // Go has no other place for tests, so the pattern holds before the first one exists.
  const go = code.some((path) => path.endsWith(".go")) ? ["**/*_test.go"] : [];
  const tests = [...patterns, ...sortedUnique([...colocated, ...go])];
  const isTest = pathMatcher(tests);
  const support = all.filter((path) => !isTest(path) && !NOT_OURS.test(path))
    .flatMap((path) => supportPattern(path) ?? []);
  return [...tests, ...sortedUnique(support)];
}

/** The pattern for Rust's source files, if any of them holds tests. */
export function detectInlineTests(
  files: readonly string[],
  tests: readonly string[],
  read: (path: string) => string,
): string[] {
  const isTest = pathMatcher(tests);
  const holdsTests = (path: string): boolean =>
    path.endsWith(".rs") && !isTest(path) && INLINE_TEST.test(read(path));
  return files.some(holdsTests) ? ["**/*.rs"] : [];
}

/** The outermost folders that hold source; failing those, a pattern for each file ending. */
export function detectSourcePaths(files: readonly string[], tests: readonly string[]): string[] {
  const isTest = pathMatcher(tests);
  const code = files.filter((path) => languageOf(path) && !isTest(path) && !NOT_SOURCE.test(path));
  const folders = sortedUnique(code.flatMap((path) => sourceFolderOf(path) ?? []));
  const outermost = folders.filter((folder) =>
    !folders.some((other) => other !== folder && pathMatcher([other])(folder))
  );
  // In Go the top folder is a package. Elsewhere a few files there are settings, like `setup.py`.
  const atTop = code.filter((path) => !path.includes("/"));
  const kinds = [...groupBy(atTop, (path) => path.slice(path.lastIndexOf(".")))]
    .filter(([ending, found]) =>
      ending === ".go" || found.length > 2 * (code.length - atTop.length)
    );
  return [...sortedUnique(kinds.map(([ending]) => `*${ending}`)), ...outermost];
}

/** The usual settings files of checks that are among `files`. */
export function detectCheckPaths(files: readonly string[]): string[] {
  return CHECK_PATHS.filter((path) => files.some(pathMatcher([path])));
}

function languageOf(path: string): string | undefined {
  return Object.keys(LANGUAGES).find((name) => LANGUAGES[name].test(path));
}

function testFolderOf(path: string): string | undefined {
  const folders = path.split("/").slice(0, -1);
  // A `spec` folder may as well hold a specification, or the code that reads one.
  const index = folders.findIndex((name) =>
    TEST_FOLDER.test(name) && (name !== "spec" || /[._]spec\.\w+$|Spec\.\w+$/.test(path))
  );
  return index < 0 ? undefined : `${folders.slice(0, index + 1).map(literal).join("/")}/`;
}

/** Each pattern names its extension, since a plan's spec delta ends in `.spec.md`. */
function colocatedPattern(path: string): string | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (/^test_.*\.py$/.test(name)) return "**/test_*.py";
  if (name === "conftest.py" || name === "tests.py") return `**/${name}`;
  const ending = /(?:\.(?:test|spec|cy)|_test|_tests(?=\.rs)|_spec(?=\.rb))\.\w+$/.exec(name)?.[0];
  return ending && `**/*${ending}`;
}

function supportPattern(path: string): string | undefined {
  const folder = TEST_SUPPORT.exec(path)?.[1];
  if (folder) return `**/${folder}/`;
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (languageOf(name) && HELPER_FILE.test(name)) return `**/${name}`;
  const ending = SNAPSHOT.exec(name)?.[0];
  return ending && `**/*${ending}`;
}

function sourceFolderOf(path: string): string | undefined {
  const [top, ...below] = path.split("/").slice(0, -1).map(literal);
  if (top === undefined) return undefined;
  if (WORKSPACE_FOLDER.test(top)) return below[1] === "src" ? `${top}/*/src/` : `${top}/`;
  return below[0] === "src" ? `${top}/src/` : `${top}/`;
}

/** A folder's name as a pattern: `?` stands in for a character that a glob would misread. */
function literal(name: string): string {
  return name.replace(/[*[\]\\]/g, "?");
}
