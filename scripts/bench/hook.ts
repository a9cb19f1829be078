// The hook runs before every tool call, so each kind of call is held to the same target.
import type { Bench } from "./_suite.ts";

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
      against: [bench.empty({ within: 1.5 })],
    });
  }
}
