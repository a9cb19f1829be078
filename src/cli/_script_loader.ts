// A compiled program can import only what was compiled into it, so a user's modules are loaded
// here: types are stripped, imports become calls, and each module runs as an async function.
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parse } from "es-module-lexer/minimal/js";
import { transform } from "sucrase";
import { messageOf, StoneError } from "../platform/errors.ts";
import { isFile, readText } from "../platform/files.ts";
import { realPath } from "../platform/paths.ts";
import { note } from "../ui/terminal.ts";

type Exports = Record<string, unknown>;
type Body = (
  exports: Exports,
  require: (specifier: string) => Exports | undefined,
  meta: object,
  dynamicImport: (specifier: string | URL) => Promise<Exports>,
) => Promise<void>;

const loaded = new Map<string, Exports>();

/** Runs a script as the main module. Its timers and children may outlive this call. */
export async function runScript([path = "", ...args]: readonly string[]): Promise<void> {
  const { default: process } = await import("node:process");
  const { Buffer } = await import("node:buffer");
  Object.assign(globalThis, { process, Buffer });
  Object.defineProperty(Deno, "args", { value: args });
  // Built-ins hold on to the first array, whose script name Deno 1.41 does not let change.
  process.argv.splice(2, Infinity, ...args);
  process.argv = [Deno.execPath(), resolve(path), ...args];
  // Deno 1.41 ignores `process.exitCode`.
  addEventListener("unload", () => {
    if (process.exitCode) Deno.exit(Number(process.exitCode));
  });
  try {
    await loadFile(realPath(path), true);
  } catch (error) {
    note(error instanceof StoneError ? error.message : traceOf(error));
    Deno.exit(1);
  }
}

/** The stack without this loader's own frames. */
function traceOf(error: unknown): string {
  const stack = (error instanceof Error && error.stack) || messageOf(error);
  return stack.replace(/\n +at .*file:\/\/.*/g, "").replaceAll(", <anonymous>:", ":");
}

async function load(specifier: string, importer: string): Promise<Exports> {
  if (specifier.startsWith("node:")) return { __esModule: true, ...await import(specifier) };
  const named = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
  if (!/^(?:\.{0,2}[\\/]|[A-Za-z]:[\\/])/.test(named)) {
    throw new StoneError(
      `Cannot import "${specifier}" in "${importer}": only relative files and node: built-ins are available`,
    );
  }
  const base = resolve(dirname(importer), named);
  const path = [base, `${base}.ts`, `${base}.js`, base.replace(/js$/, "ts"), join(base, "index.ts")]
    .find(isFile);
  if (path) return await loadFile(realPath(path), false);
  throw new StoneError(`Cannot import "${specifier}" in "${importer}": there is no such file`);
}

async function loadFile(path: string, main: boolean): Promise<Exports> {
  // In a cycle this is a module that has not run yet; its exports fill in when it does.
  const known = loaded.get(path);
  if (known) return known;
  const text = readText(path);
  if (text === undefined) throw new StoneError(`Cannot run "${path}": there is no such file`);
  const exports: Exports = Object.defineProperty({}, "__esModule", { value: true });
  loaded.set(path, exports);
  if (path.endsWith(".json")) return Object.assign(exports, { default: JSON.parse(text) });

  const { body, specifiers } = compile(text, path);
  const imported = new Map<string, Exports>();
  for (const specifier of specifiers) imported.set(specifier, await load(specifier, path));
  const url = pathToFileURL(path).href;
  const meta = {
    url,
    main,
    filename: path,
    dirname: dirname(path),
    resolve: (specifier: string): string => new URL(specifier, url).href,
  };
  await body(exports, (name) => imported.get(name), meta, (name) => load(String(name), path));
  return exports;
}

/** Every step keeps line numbers, so a stack trace points into the user's file. */
function compile(text: string, path: string): { body: Body; specifiers: string[] } {
  try {
    const source = text.replace(/^#!.*/, "");
    let { code } = transform(source, { transforms: ["typescript"], disableESTransforms: true });
    const [imports] = parse(code);
    for (const { d: kind, s: start, e: end, ss: statement } of imports.toReversed()) {
      if (kind === -2) code = `${code.slice(0, start)}__meta${code.slice(end)}`;
      if (kind >= 0) code = `${code.slice(0, statement)}__${code.slice(statement)}`;
    }
    code = transform(code, { transforms: ["imports"], disableESTransforms: true }).code;
    const wrapped = `(async (exports, require, __meta, __import) => {${code}\n})`;
    return {
      body: (0, eval)(`${wrapped}\n//# sourceURL=${path.replace(/\s/g, "%20")}`),
      specifiers: imports.flatMap(({ d: kind, n: name }) => kind === -1 && name ? [name] : []),
    };
  } catch (error) {
    throw new StoneError(`Cannot read "${path}": ${messageOf(error)}`);
  }
}
