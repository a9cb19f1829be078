// `eval.sandbox_command`: the team's own sandbox, which is told what each command may see.
import { runProcess } from "../../platform/process.ts";
import type { Executor } from "../executor.ts";
import { Confiner } from "./confine.ts";
import type { Surroundings } from "./surroundings.ts";
import type { Access } from "./view.ts";

/** Starts `wrapper` with each command's words after its own. Each list it gets has an item a line. */
export function wrapped(wrapper: readonly string[], around: Surroundings): Executor {
  const confiner = new Confiner(around, false);
  return {
    name: "command",
    async run(command, options) {
      const { argv, env, view: { rules, links } } = confiner.confine(command, options);
      const paths = (...accesses: Access[]): string[] =>
        rules.filter(({ access }) => accesses.includes(access)).map(({ path }) => path);
      const told = {
        STONE_SANDBOX_HIDE: paths("hide", "scratch").join("\n"),
        STONE_SANDBOX_READ: [...paths("read"), ...links.map(({ path }) => path)].join("\n"),
        STONE_SANDBOX_WRITE: paths("write").join("\n"),
        STONE_SANDBOX_VARIABLES: Object.keys(env).join("\n"),
      };
      return await runProcess([...wrapper, ...argv], { ...options, env: { ...env, ...told } });
    },
  };
}
