import { dirname, join } from "node:path";
import { StoneError } from "../platform/errors.ts";
import { removeFile, removeTree } from "../platform/files.ts";
import { runProcess } from "../platform/process.ts";

const WINDOWS = Deno.build.os === "windows";
const NAME = WINDOWS ? "stone.exe" : "stone";
const SECONDS = 120;

/** Puts the archive's program at `binary`, once it has run here and named `version`. */
export async function replaceBinary(
  binary: string,
  archive: Uint8Array,
  version: string,
): Promise<void> {
  const work = stagingFolder(dirname(binary));
  try {
    const fresh = await unpack(work, archive);
    const answer = await runProcess([fresh, "--version"], { cwd: work, timeoutSeconds: SECONDS })
      .catch(() => undefined);
    if (answer?.code !== 0 || answer.stdout.trim() !== version) {
      throw new StoneError(`Cannot upgrade: the download does not run here as stone ${version}`, {
        hint: "Nothing was changed. Choose another version with --to",
      });
    }
    swap(fresh, binary);
  } finally {
    removeTree(work);
  }
}

/** Beside the binary, so that the last step is a rename. */
function stagingFolder(dir: string): string {
  try {
    return Deno.makeTempDirSync({ dir, prefix: ".stone-install." });
  } catch (cause) {
    throw new StoneError(`Cannot upgrade: "${dir}" is not writable`, {
      hint: "Install stone in a folder of your own, with install.sh or install.ps1",
      cause,
    });
  }
}

async function unpack(work: string, archive: Uint8Array): Promise<string> {
  Deno.writeFileSync(join(work, "archive"), archive);
  // Windows' own tar reads zip files. The one that comes with git does not.
  const tar = WINDOWS
    ? join(Deno.env.get("SystemRoot") ?? "C:\\Windows", "System32", "tar.exe")
    : "tar";
  const { code, stderr } = await runProcess([tar, "-xof", "archive", NAME], {
    cwd: work,
    timeoutSeconds: SECONDS,
  });
  const path = join(work, NAME);
  if (code !== 0 || !Deno.lstatSync(path).isFile) {
    throw new StoneError(
      `Cannot unpack the download: ${stderr.trim().split("\n")[0] || "it holds no program"}`,
      {
        hint: "Nothing was changed. Check the free disk space, then tell whoever serves it",
      },
    );
  }
  if (!WINDOWS) Deno.chmodSync(path, 0o755);
  return path;
}

function swap(fresh: string, binary: string): void {
  if (!WINDOWS) return Deno.renameSync(fresh, binary);
  // A program that is running can be renamed, and cannot be replaced. The next upgrade removes it.
  const old = `${binary}.old`;
  removeFile(old);
  Deno.renameSync(binary, old);
  try {
    Deno.renameSync(fresh, binary);
  } catch (error) {
    Deno.renameSync(old, binary);
    throw error;
  }
}
