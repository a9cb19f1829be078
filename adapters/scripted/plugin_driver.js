// Loads the plugin beside it, and makes the calls that standard input lists. A throw denies.
import * as plugins from "./plugin.js";

const { directory, calls } = await new Response(Deno.stdin.readable).json();
for (const plugin of Object.values(plugins).filter((value) => typeof value === "function")) {
  const hooks = await plugin({ directory, worktree: directory });
  for (const [name, input, output] of calls) {
    try {
      await hooks?.[name]?.(input, output);
    } catch (error) {
      console.error(error.message);
      Deno.exit(2);
    }
  }
}
