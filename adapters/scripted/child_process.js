// Stands for node:child_process in a plugin on Deno 1, whose spawnSync ignores `input`.
import { spawnSync as spawnWithoutInput } from "node:child_process";

export { exec, execFile, execFileSync, execSync, spawn } from "node:child_process";

export function spawnSync(program, ...rest) {
  const [args, { input = "", shell, ...options } = {}] = Array.isArray(rest[0])
    ? rest
    : [[], rest[0]];
  const argv = shell ? ["sh", "-c", [program, ...args].join(" ")] : [program, ...args];
  const file = Deno.makeTempFileSync();
  Deno.writeTextFileSync(file, input);
  return spawnWithoutInput("sh", ["-c", 'exec "$@" < "$0"', file, ...argv], options);
}
