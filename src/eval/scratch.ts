/** The agent sees its path, so it does not say that this is a test. */
export const SCRATCH_PREFIX = "work-";

/** Some tools leave folders read-only. What still cannot go is left to the system's clean-up. */
export function removeScratch(folder: string): void {
  for (const unlock of [false, true]) {
    try {
      if (unlock) makeWritable(folder);
      return Deno.removeSync(folder, { recursive: true });
    } catch {
      continue;
    }
  }
}

function makeWritable(folder: string): void {
  Deno.chmodSync(folder, 0o700);
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    if (isDirectory) makeWritable(`${folder}/${name}`);
  }
}
