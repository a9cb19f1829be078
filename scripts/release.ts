// scripts/deno run -A scripts/release.ts [--target TRIPLE]... [--offline] [--output FOLDER]
// Builds a folder that can be served as the release address. By default it has all five targets;
// with --offline, this system's alone. STONE_RELEASE_URL becomes the installers' default address.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../src/platform/errors.ts";
import { removeTree } from "../src/platform/files.ts";
import { VERSION } from "../src/platform/version.ts";
import { compileStone } from "./build/binary.ts";
import { addArchive, finishRelease, programName, TARGETS } from "./build/release_folder.ts";
import { ROOT } from "./build/run.ts";

async function release(work: string): Promise<void> {
  const { values } = parseArgs({
    args: Deno.args,
    options: {
      target: { type: "string", multiple: true },
      offline: { type: "boolean" },
      output: { type: "string" },
    },
  });
  const output = resolve(values.output ?? join(ROOT, "dist", "release"));
  const targets = values.target ?? (values.offline ? [Deno.build.target] : TARGETS);
  const unknown = targets.find((target) => !TARGETS.includes(target));
  if (unknown) throw new Error(`Cannot build for "${unknown}": choose from ${TARGETS.join(", ")}`);

  for (const target of targets) {
    console.error(`Compiling for ${target}`);
    const program = join(work, programName(target));
    await compileStone(program, values.offline ? "offline" : "normal", target);
    await addArchive(output, VERSION, target, program);
  }
  await finishRelease(output, VERSION, Deno.env.get("STONE_RELEASE_URL"));
  console.log(`Built stone ${VERSION}: ${output}`);
}

const work = Deno.makeTempDirSync({ prefix: "stone-release-" });
try {
  await release(work);
} catch (error) {
  console.error(messageOf(error));
  Deno.exitCode = 1;
} finally {
  removeTree(work);
}
