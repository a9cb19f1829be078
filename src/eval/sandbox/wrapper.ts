// `eval.sandbox_command`: the team's own sandbox, which is told what each command may see.
import { join } from "node:path";
import { listFolder } from "../../platform/files.ts";
import { runProcess } from "../../platform/process.ts";
import type { Executor } from "../executor.ts";
import { Confiner } from "./confine.ts";
import type { Surroundings } from "./surroundings.ts";
import { type Access, isWithin } from "./view.ts";

/** The wrapper runs outside, so it has the user's: the trial's lead to what the agent can write. */
const SWAPPED = ["HOME", "PATH", "TMPDIR"];

/** Starts `wrapper` with each command's words after its own. Each list it gets has an item a line. */
export function wrapped(wrapper: readonly string[], around: Surroundings): Executor {
  const confiner = new Confiner(around, false);
  return {
    name: "command",
    async run(command, options) {
      const { env, view: { rules, links } } = confiner.confine(command, options);
      const paths = (...accesses: Access[]): string[] =>
        rules.filter(({ access }) => accesses.includes(access)).map(({ path }) => path);
      const kept = Object.entries(env).filter(([name]) => !SWAPPED.includes(name));
      const told = {
        STONE_SANDBOX_HIDE: paths("hide", "scratch").join("\n"),
        STONE_SANDBOX_READ: [
          ...paths("read").flatMap((path) => besides(path, paths("write"))),
          ...links.map(({ path }) => path),
        ].join("\n"),
        STONE_SANDBOX_WRITE: paths("write").join("\n"),
        STONE_SANDBOX_VARIABLES: kept.map(([name]) => name).join("\n"),
      };
      const own = Object.entries(Deno.env.toObject()).filter(([name]) => SWAPPED.includes(name));
      const swapped = SWAPPED.filter((name) => name in env).map((name) => `${name}=${env[name]}`);
      return await runProcess([...wrapper, "env", ...swapped, ...command], {
        ...options,
        env: { ...Object.fromEntries([...kept, ...own]), ...told },
      });
    },
  };
}

/** All of `path` but what is writable. Some sandboxes let a read-only folder cover all that is in it. */
function besides(path: string, writable: readonly string[]): string[] {
  if (writable.includes(path)) return [];
  if (!writable.some((inner) => isWithin(path, inner))) return [path];
  return listFolder(path).flatMap((name) => besides(join(path, name), writable));
}
