// Writes the files of a release as a server offers them.
import { basename, dirname, join } from "node:path";
import { listFolder, removeFile } from "../../src/platform/files.ts";
import { shellQuote } from "../../src/platform/text.ts";
import { archiveName, checksumOf } from "../../src/upgrade/release.ts";
import { ROOT, run } from "./run.ts";

export const TARGETS = [
  "x86_64-unknown-linux-gnu",
  "aarch64-unknown-linux-gnu",
  "x86_64-apple-darwin",
  "aarch64-apple-darwin",
  "x86_64-pc-windows-msvc",
];

export const programName = (target: string): string =>
  target.includes("windows") ? "stone.exe" : "stone";

/** Adds one target's archive. The file at `program` has the name that `programName` gives. */
export async function addArchive(
  output: string,
  version: string,
  target: string,
  program: string,
): Promise<void> {
  const archive = join(output, `v${version}`, archiveName(target));
  Deno.mkdirSync(dirname(archive), { recursive: true });
  removeFile(archive);
  const packer = archive.endsWith(".zip") ? ["zip", "-qX"] : ["tar", "-czf"];
  await run([...packer, archive, basename(program)], { cwd: dirname(program) });
}

/** Adds the checksums and the installers, and makes this the latest version. */
export async function finishRelease(
  output: string,
  version: string,
  url: string = "",
): Promise<void> {
  const folder = join(output, `v${version}`);
  for (const name of ["install.sh", "install.ps1"]) {
    Deno.writeTextFileSync(join(folder, name), installer(name, url, version));
    Deno.writeTextFileSync(join(output, name), installer(name, url, "latest"));
  }
  const lines: string[] = [];
  for (const name of listFolder(folder).filter((name) => name !== "SHA256SUMS")) {
    lines.push(`${await checksumOf(Deno.readFileSync(join(folder, name)))}  ${name}\n`);
  }
  Deno.writeTextFileSync(join(folder, "SHA256SUMS"), lines.join(""));
  Deno.writeTextFileSync(join(output, "latest"), `${version}\n`);
}

function installer(name: string, url: string, version: string): string {
  const quote = name.endsWith(".sh")
    ? shellQuote
    : (text: string) => `'${text.replaceAll("'", "''")}'`;
  return Deno.readTextFileSync(join(ROOT, "scripts", name))
    .replace(/(?<=built_?in_?url ?= ?)''/i, () => quote(url))
    .replace(/(?<=built_?in_?version ?= ?)''/i, () => quote(version));
}
