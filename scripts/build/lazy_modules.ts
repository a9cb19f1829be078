import { basename, dirname, join } from "node:path";
import { listFolder } from "../../src/platform/files.ts";
import { ROOT } from "./run.ts";

const PACKAGE = "stone-modules";

/**
 * Deno 1.41 reads every module of a compiled program before it runs one, but reads the files of an
 * npm package only on demand. So this moves the bundle into a package, apart from its entry and the
 * globals, which users' scripts must see too. Returns the flags that make `deno compile` embed it.
 */
export function packLazily(entry: string): string[] {
  const folder = dirname(entry);
  const target = join(folder, "node_modules", PACKAGE);
  const moved = listFolder(folder).filter((name) =>
    ![basename(entry), "globals.js"].includes(name)
  );
  Deno.mkdirSync(target, { recursive: true });
  for (const name of moved) Deno.renameSync(join(folder, name), join(target, name));
  const manifest = (at: string, fields: object): void =>
    Deno.writeTextFileSync(join(at, "package.json"), JSON.stringify({ type: "module", ...fields }));
  manifest(target, { name: PACKAGE, version: "1.0.0" });
  manifest(folder, { dependencies: { [PACKAGE]: "1" } });
  const mount = Deno.readTextFileSync(join(ROOT, "scripts/build/deno_1_41/mount.js"));
  const code = Deno.readTextFileSync(entry).replaceAll('import("./', 'import(modules + "');
  Deno.writeTextFileSync(
    entry,
    `${mount}const modules = await findModules("${PACKAGE}");\n${code}`,
  );
  return ["--unstable-byonm"];
}
