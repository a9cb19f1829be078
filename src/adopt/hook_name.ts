import { posix } from "node:path";

const REDIRECTION = /(?:\d|&)?[<>]{1,3}&?\s*[^\s;|&)]+/g;
const SCRIPT = /\.(?:sh|bash|zsh|ps1|cmd|bat|py|rb|pl|php|[cm]?[jt]s)$/;
/** Commands that prepare for the work, and say nothing of what it is. */
const PLUMBING =
  /^(?:\[\[?|:|cd|test|true|false|exit|fi|done|export|set|read|command|which|type|cat|jq|grep|sed|echo|printf)$/;
/** Words that only start the program which follows them. */
const STARTER =
  /^(?:\w+=.*|-.*|[!{}]|if|then|else|while|do|exec|env|xargs|sh|bash|npx|bunx|uvx|npm|pnpm|yarn|bun|uv|poetry|python3?|node|run|dlx)$/;

/** A few words for what a hook's command does: its script, or its program and subcommand. */
export function hookName(command: string): string {
  // The rest of an address may hold a secret.
  if (/^https?:/i.test(command)) return "http";
  const commands = command.replace(/\$\([^()]*\)/g, "$$_").replace(/["']/g, "")
    .replace(REDIRECTION, " ").split(/[;&|()\n]+/).map((text) => {
      const words = text.trim().split(/\s+/);
      const program = words.findIndex((word) => word !== "" && !STARTER.test(word));
      return program < 0 ? [] : words.slice(program);
    }).filter((words) => words.length > 0);
  const [program = "", next = ""] = commands.find(([word]) => !PLUMBING.test(word)) ??
    commands[0] ?? [];
  const stem = (path: string): string => posix.basename(path).replace(SCRIPT, "");
  if (SCRIPT.test(program) || program.includes("/")) return stem(program);
  if (SCRIPT.test(next)) return stem(next);
  return /^\p{L}[\p{L}-]*$/u.test(next) ? `${program} ${next}` : program;
}
