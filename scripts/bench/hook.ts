// The hook runs before every tool call, so each kind of call is held to the same target.
import { join } from "node:path";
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
