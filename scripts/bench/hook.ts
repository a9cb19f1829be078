// The hook runs before every tool call, so each kind of call is held to the same target.
import { join } from "node:path";
import { recordBehaviour } from "../../src/hook/behaviour.ts";
import { loadProtocol } from "../../src/hook/protocol.ts";
import { listFolder } from "../../src/platform/files.ts";
import { toolHome } from "../../tests/support/tools.ts";
import type { Bench, Contender } from "./_suite.ts";

const write = (path: string): object => ({ tool_name: "Write", tool_input: { file_path: path } });
const shell = (command: string): object => ({ tool_name: "Bash", tool_input: { command } });

const CALLS: [work: string, call: object, code: number][] = [
  ["an allowed write", write("src/cart.ts"), 0],
  ["a denied write", write("src/cart.test.ts"), 2],
  ["a shell command that reads", shell("npm test 2>&1 | tail -20"), 0],
  ["an allowed shell write", shell("cd src && sed -i 's/a/b/' cart.ts && npm test"), 0],
  ["a denied shell write", shell("cat > tests/checkout.ts <<'EOF'\nexport {};\nEOF"), 2],
  ["a shell loop with a glob", shell('for f in src/c*t.ts; do wc -l "$f" > /dev/null; done'), 0],
];

const BEHAVIOUR_CALLS: [hook: string, work: string, call: object, code: number][] = [
  ["behaviour", "a read", { tool_name: "Read", tool_input: { file_path: "src/cart.ts" } }, 0],
  ["behaviour", "an allowed write", write("src/cart.ts"), 0],
  ["behaviour", "an allowed commit", shell("npm test && git commit -am 'Fix the cart'"), 0],
  ["behaviour", "a denied commit", shell("git add -A && git commit -m 'Fix the cart'"), 2],
  ["behaviour-after", "a test run", shell("npm test 2>&1 | tail -20"), 0],
];

const ENFORCED = Object.fromEntries(
  Object.entries({
    testing: "when: { run: git commit }, preceded_by: { run: npm test }, since: { edit: src/ }",
    pushing: "never: { run: git push --force }",
    debugging: "never: { added: debugger, path: src/ }",
  }).map(([name, check]) => [
    `.cornerstone/enforced/rule.${name}.yaml`,
    `component: rule.${name}\nchecks: [{ name: ${name}, ${check} }]\ntext: ${
      "Do as the team does. ".repeat(40)
    }\n`,
  ]),
);

export default async function (bench: Bench): Promise<void> {
  const repo = bench.repo({
    "package.json": '{"scripts": {"test": "node --test", "lint": "eslint ."}}',
    "src/cart.ts": "",
    "src/cart.test.ts": "",
    "tests/checkout.ts": "",
  });
  await bench.prepare(repo, "setup", "--yes", "--harness", "claude-code");
  for (const [work, call, code] of CALLS) {
    await bench.compare({
      work: `\`hook protect-paths\`, ${work}`,
      stone: {
        repo,
        argv: [bench.stone, "hook", "protect-paths", "--harness", "claude-code"],
        stdin: JSON.stringify({ cwd: repo.root, agent_type: "implementer", ...call }),
        code,
      },
      against: [
        bench.empty({ within: 1.5 }),
        ...(work === CALLS[0][0] ? [await lefthook(bench)] : []),
      ],
    });
  }
  await behaviourHook(bench);
}

/** Both halves of the hook, with three rules, after a session of 2,000 calls. */
async function behaviourHook(bench: Bench): Promise<void> {
  const repo = bench.repo({ "src/cart.ts": "", ...ENFORCED });
  const payload = (call: object): string =>
    JSON.stringify({ cwd: repo.root, session_id: "long", ...call });
  const protocol = await loadProtocol("claude-code");
  for (let index = 0; index < 2000; index++) {
    const call = index % 2 ? write(`src/file${index}.ts`) : shell("npm test");
    await recordBehaviour(protocol, new TextEncoder().encode(payload(call)));
  }
  const argv = (name: string): string[] => [bench.stone, "hook", name, "--harness", "claude-code"];
  for (const [name, work, call, code] of BEHAVIOUR_CALLS) {
    await bench.compare({
      work: `\`hook ${name}\`, ${work}, as call 2,001`,
      stone: {
        repo,
        argv: argv(name),
        stdin: payload(call),
        code,
        // Each run starts after an edit, so that a test run has something to write.
        reset: () => repo.run(argv("behaviour-after"), { stdin: payload(write("src/cart.ts")) }),
      },
      against: [bench.empty({ within: 1.5 })],
    });
  }
}

/** A native program that runs a git hook which does nothing. Its binary, not npm's launcher. */
async function lefthook(bench: Bench): Promise<Contender> {
  await bench.peer("lefthook");
  const packages = join(toolHome("lefthook"), "node_modules");
  const native = listFolder(packages).find((name) => name.startsWith("lefthook-"))!;
  const repo = bench.repo({
    "lefthook.yml": "post-merge:\n  commands:\n    nothing:\n      run: exit 0\n",
  });
  const argv = [join(packages, native, "bin/lefthook"), "run", "post-merge"];
  return { name: "lefthook, a hook that does nothing", repo, argv };
}
