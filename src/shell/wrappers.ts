// Programs that start another, and the shell's own commands that change its state.
import { parseOptions } from "./options.ts";
import { type Call, type Program, type Stream, UNKNOWN } from "./shell.ts";

const PROJECT_RUNNER = runsAfter(["run", "exec"], "with project python p group extra");

export const WRAPPERS: Record<string, Program> = {
  ...Object.fromEntries(["sh", "bash", "zsh", "dash", "ksh"].map((name) => [name, newShell])),
  ...Object.fromEntries(["uv", "poetry", "pdm", "bundle"].map((name) => [name, PROJECT_RUNNER])),
  pnpm: runsAfter(["exec"]),
  npx: runs("p package"),
  sudo: runs("u user g group h p C T"),
  doas: runs("u"),
  exec: runs("a"),
  builtin: runs(),
  busybox: runs(),
  nohup: runs(),
  setsid: runs(),
  time: runs("f format o output"),
  nice: runs("n adjustment"),
  ionice: runs("c n"),
  stdbuf: runs("i o e"),
  timeout: runs("s signal k kill-after", 1),
  flock: runs("w timeout E", 1),
  command: (call) => /^-\w*v/i.test(call.args[0] ?? "") ? undefined : runs()(call),
  env,
  xargs,
  eval: ({ args, shell, evaluate }) => evaluate(args.join(" "), shell),
  trap: ({ args, shell, evaluate }) => evaluate(args[0] ?? "", shell.fork()),
  source,
  ".": source,
  cd({ args, shell }): void {
    const [folder = shell.variable("HOME")[0]] = parseOptions(args).operands;
    shell.enter(folder === "-" ? shell.variables.get("OLDPWD")?.[0] ?? UNKNOWN : folder ?? UNKNOWN);
  },
  pushd({ args, shell }): void {
    shell.folderStack.push(shell.cwd);
    shell.enter(args[0] ?? UNKNOWN);
  },
  popd: ({ shell }) => shell.enter(shell.folderStack.pop() ?? UNKNOWN),
  read({ args, shell }): void {
    for (const name of parseOptions(args).operands) shell.variables.set(name, [UNKNOWN]);
  },
};

/** A wrapper whose command comes after its options and `own` operands. */
export function runs(valued?: string, own: number = 0): Program {
  return ({ args, run }) => {
    const argv = parseOptions(args, { valued, ordered: true }).operands.slice(own);
    return run(argv.slice(commandStart(argv)));
  };
}

export function runsAfter(verbs: readonly string[], valued?: string): Program {
  return (call) =>
    verbs.includes(call.args[0]) ? runs(valued)({ ...call, args: call.args.slice(1) }) : undefined;
}

function commandStart(argv: readonly string[]): number {
  const start = argv.findIndex((word) => !/^(?:\w+=|-$)/.test(word));
  return start === -1 ? argv.length : start;
}

function env({ args, shell, run, evaluate }: Call): Stream {
  const options = parseOptions(args, { valued: "u unset C chdir S split-string", ordered: true });
  const inner = shell.fork(options.value("C", "chdir"));
  const start = commandStart(options.operands);
  for (const setting of options.operands.slice(0, start)) {
    const [name, ...value] = setting.split("=");
    inner.variables.set(name, [value.join("=")]);
  }
  const line = options.value("S", "split-string");
  const argv = options.operands.slice(start);
  if (line === undefined) return run(argv, inner);
  inner.variables.set("@", argv);
  return evaluate(`${line} "$@"`, inner);
}

/** A script on disk is not followed: that is how tests are run. One that the command wrote is. */
function newShell({ args, input, shell, evaluate }: Call): Stream | undefined {
  const options = parseOptions(args, { valued: "o O rcfile init-file", ordered: true });
  if (options.has("n")) return undefined;
  const [first, ...rest] = options.operands;
  const inner = shell.fork();
  inner.variables.set("@", options.has("c") ? rest.slice(1) : rest);
  if (options.has("c")) {
    inner.variables.set("0", rest.slice(0, 1));
    return evaluate(first ?? "", inner);
  }
  const script = first === undefined || first === "-" || options.has("s")
    ? input
    : shell.written(first);
  return script && evaluate(script(), inner);
}

function source({ args, shell, evaluate }: Call): Stream | undefined {
  const script = shell.written(args[0] ?? "");
  return script && evaluate(script(), shell);
}

function xargs({ args, input, shell, run }: Call): void {
  const options = parseOptions(args, {
    valued: "I n L P d s E a max-args max-procs delimiter arg-file",
    attached: "i",
    ordered: true,
  });
  const marker = options.has("I", "i", "replace")
    ? options.value("I", "i", "replace") || "{}"
    : undefined;
  const file = options.value("a", "arg-file");
  const byLine = marker !== undefined || options.has("0", "null", "d", "delimiter");
  const items = (file === undefined ? input : shell.read(file))()
    .split(byLine ? "\n" : /\s+/).filter(Boolean);
  const oneEach = marker !== undefined || options.value("n", "L", "max-args") === "1";
  if (!oneEach) return void run([...options.operands, ...items]);
  for (const item of shell.spend(items.length) ? items : [UNKNOWN]) {
    const { operands } = options;
    run(marker ? operands.map((word) => word.split(marker).join(item)) : [...operands, item]);
  }
}
