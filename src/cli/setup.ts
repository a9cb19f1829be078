import { CONFIG_PATH } from "../core/layout.ts";
import { type Command, command } from "./_command.ts";
import { type Flags, withFlags } from "./setup/flags.ts";

export default function (): Command {
  return withFlags(command("setup", `Write ${CONFIG_PATH}, or edit it, and render`, [
    "stone setup",
    "stone setup --yes --owner team-web --pre-push --stele",
    'stone setup --yes --test-command "make test" --ci none --dry-run',
  ])).action(async (flags: Flags) => await (await import("./setup/run.ts")).runSetup(flags));
}
