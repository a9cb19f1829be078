// Each module that a program loads costs about as much as judging a call. So all that a
// hook needs on a usual call is one file, and the rest is loaded through `rare.ts`.
import { join } from "node:path";
import { IMPORTS } from "./rare.ts";
import { ROOT, run } from "./run.ts";

const RARE = Object.keys(IMPORTS);

/** Writes `<name>.js`. Each rare import becomes a call of `rare.js`, which has to be there. */
export async function bundleHook(name: string, folder: string): Promise<void> {
  const output = join(folder, `${name}.js`);
  const externals = RARE.map((name) => name.replace(/^[.\/]*\//, "*/"));
  await run([
    Deno.execPath(),
    ...["bundle", "--quiet", "--minify", "--platform=browser", "--config", "deno.json"],
    ...["--output", output, `src/cli/hook/${name}.ts`],
    ...["node:*", ...externals].flatMap((name) => ["--external", name]),
  ], { cwd: ROOT });
  const code = Deno.readTextFileSync(output).replace(/\bimport\("([^"]+)"\)/g, (call, name) => {
    if (name.startsWith("node:")) return call;
    if (!RARE.includes(name)) throw new Error(`Cannot bundle the hook: it imports "${name}"`);
    return `import("./rare.js").then((rare)=>rare.IMPORTS["${name}"]())`;
  });
  Deno.writeTextFileSync(output, code);
}
