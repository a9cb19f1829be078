// The sandbox of Linux: each command gets its own mounts and processes, and shares the network.
import { join } from "node:path";
import { exists, readText } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { runProcess } from "../../platform/process.ts";
import type { Executor } from "../executor.ts";
import { Confiner } from "./confine.ts";
import type { Surroundings } from "./surroundings.ts";
import type { Rule } from "./view.ts";

/** Who root becomes. A harness's own sandbox does not start for a root with no capabilities. */
const PLAIN_ID = "1000";

/** With `layers`, which need bubblewrap 0.11, a trial reads the user's caches under its own writes. */
export function bubblewrap(program: string, around: Surroundings, layers: boolean): Executor {
  const confiner = new Confiner(around, layers);
  return {
    name: "bubblewrap",
    async run(command, options) {
      const { argv, env, view: { rules, links } } = confiner.confine(command, options);
      const { trialFolder, cwd } = options;
      const flags = [
        ["--unshare-all", "--share-net", "--unshare-user", "--cap-drop", "ALL"],
        ["--die-with-parent", "--new-session"],
        ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
        ...rules.map((rule) => mountFlags(rule, trialFolder)),
        ...links.map(({ path, target }) => ["--symlink", target, path]),
        Deno.uid() === 0 ? plainUserFlags(trialFolder) : [],
        // Last, since the mounts above need their folders made in these.
        ...rules.filter(({ access }) => access === "hide").map((
          { path },
        ) => ["--remount-ro", path]),
        ["--chdir", cwd],
      ];
      return await runProcess([program, ...flags.flat(), "--", ...argv], { ...options, env });
    },
  };
}

function mountFlags({ path, access }: Rule, trialFolder: string): string[] {
  if (access === "hide" || access === "scratch") return ["--tmpfs", path];
  if (access === "read") return ["--ro-bind-try", path, path];
  if (access === "write") return ["--bind", path, path];
  const name = sha256(path).slice(0, 12);
  const [writes, work] = ["caches", "caches-work"].map((part) => join(trialFolder, part, name));
  for (const folder of [writes, work]) Deno.mkdirSync(folder, { recursive: true });
  return ["--overlay-src", path, "--overlay", writes, work, path];
}

/** Programs look their user up, and some stop where there is none. */
function plainUserFlags(trialFolder: string): string[] {
  const ids = ["--uid", PLAIN_ID, "--gid", PLAIN_ID];
  const users = readText("/etc/passwd");
  if (users === undefined) return ids;
  const copy = join(trialFolder, "passwd");
  const shell = exists("/bin/bash") ? "/bin/bash" : "/bin/sh";
  const line = ["developer", "x", PLAIN_ID, PLAIN_ID, "", join(trialFolder, "home"), shell];
  Deno.writeTextFileSync(copy, `${line.join(":")}\n${users}`);
  return [...ids, "--ro-bind", copy, "/etc/passwd"];
}
