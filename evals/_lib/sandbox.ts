// Graders run code in a copy of the workspace, so that no check sees what another one did.

/** Replaces the one occurrence of `old` in a file. */
export interface Edit {
  path: string;
  old: string;
  new: string;
}

export interface Outcome {
  passed: boolean;
  /** The end of the output, on one line. */
  tail: string;
}

/** Runs a shell command in a copy of the workspace, after `prepare` has changed the copy. */
export function runInCopy(
  workspace: string,
  command: string,
  prepare: (copy: string) => void = () => {},
): Outcome {
  const copy = Deno.makeTempDirSync({ prefix: "stone-grade-" });
  try {
    copyFolder(workspace, copy);
    prepare(copy);
    const { success, stdout, stderr } = new Deno.Command("sh", {
      args: ["-c", command],
      cwd: copy,
      stdin: "null",
    }).outputSync();
    const output = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join(" ");
    return { passed: success, tail: output.replace(/\s+/g, " ").trim().slice(-400) };
  } finally {
    Deno.removeSync(copy, { recursive: true });
  }
}

export function applyEdit(root: string, edit: Edit): void {
  const parts = Deno.readTextFileSync(`${root}/${edit.path}`).split(edit.old);
  if (parts.length !== 2) {
    throw new Error(`Cannot edit "${edit.path}": it does not hold "${edit.old}" once`);
  }
  Deno.writeTextFileSync(`${root}/${edit.path}`, parts.join(edit.new));
}

/** Links are left out: an edit of the copy would go through them. Stale bytecode would hide it. */
export function copyFolder(from: string, to: string): void {
  Deno.mkdirSync(to, { recursive: true });
  for (const { name, isDirectory, isFile } of Deno.readDirSync(from)) {
    if (name === ".git" || name === "__pycache__") continue;
    if (isDirectory) copyFolder(`${from}/${name}`, `${to}/${name}`);
    else if (isFile) Deno.copyFileSync(`${from}/${name}`, `${to}/${name}`);
  }
}
