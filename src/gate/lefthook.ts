// Lefthook rewrites git's hooks, so stone goes into its config. It goes in as a script: lefthook
// skips a pre-push command when the branch that is checked out has nothing to push.
import { join } from "node:path";
import { type Data, isRecord, setAt } from "../platform/data.ts";
import { fileError, StoneError } from "../platform/errors.ts";
import { isFile, readSaved } from "../platform/files.ts";
import { resolveInside } from "../platform/paths.ts";
import { toLf, withLineEndsOf } from "../platform/text.ts";
import { parseYaml } from "../platform/yaml.ts";
import { updateYaml } from "../platform/yaml_edit.ts";
import { type HookChange, installScript, removeScript } from "./hook_scripts.ts";

const SCRIPT = "stone.sh";

/** From the repo root; undefined if the repo does not use lefthook. */
export function lefthookConfig(root: string): string | undefined {
  return ["lefthook", ".lefthook", ".config/lefthook"]
    .flatMap((stem) => ["yml", "yaml", "toml", "json", "jsonc"].map((end) => `${stem}.${end}`))
    .find((name) => isFile(join(root, name)));
}

export function lefthookChanges(
  root: string,
  name: string,
  hooks: readonly string[],
  install: boolean,
): HookChange[] {
  if (!/\.ya?ml$/.test(name)) {
    if (!install) return [];
    throw new StoneError(`Cannot edit "${name}": stone edits lefthook's config only as YAML`, {
      hint: 'Add a pre-push script with use_stdin that runs `stone gate --pre-push "$@"`, and a ' +
        'prepare-commit-msg script that runs `stone gate --prepare-commit-msg "$1"`',
    });
  }
  const path = resolveInside(root, name);
  const before = readSaved(path, name)!.text;
  const data = parseYaml(toLf(before), name).data ?? {};
  if (!isRecord(data)) throw fileError(name, 1, "Expected a map of hooks", "Mend the file");
  const wanted: Data = structuredClone(data);
  const scripts = hooks.flatMap((hook) => {
    const entry = { runner: "sh", ...(hook === "pre-push" && { use_stdin: true }) };
    const script = resolveInside(root, join(String(data.source_dir ?? ".lefthook"), hook, SCRIPT));
    const changes = install ? installScript(root, script, hook, true) : removeScript(script, hook);
    if (install || changes.length > 0) {
      setAt(wanted, [hook, "scripts", SCRIPT], install ? entry : undefined);
    }
    return changes;
  });
  const after = withLineEndsOf(before, updateYaml(toLf(before), wanted, name));
  return after === before ? scripts : [...scripts, { path, action: "update", before, after }];
}
