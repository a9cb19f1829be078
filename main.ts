import { main } from "./src/cli/main.ts";

if (self.name === "sessions") {
  (await import("./src/usage/digest_threads.ts")).serveThread();
} else if (Deno.args[0] === "--run-script") {
  // A user's script (see platform/run_script.ts) ends the process in its own time.
  await (await import("./src/cli/_script_loader.ts")).runScript(Deno.args.slice(1));
} else Deno.exit(await main(Deno.args));
