// scripts/deno task compile [--offline] [--output FILE]
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { chooseRoute, compileStone } from "./build/binary.ts";
import { ROOT, run } from "./build/run.ts";

const { values } = parseArgs({
  args: Deno.args,
  options: { offline: { type: "boolean" }, output: { type: "string" } },
});
const name = Deno.build.os === "windows" ? "stone.exe" : "stone";
const output = resolve(values.output ?? join(ROOT, "dist", name));
const route = values.offline ? "offline" : await chooseRoute();

await compileStone(output, route);
const version = (await run([output, "--version"])).trim();
console.log(`Compiled stone ${version} by the ${route} route: ${output}`);
