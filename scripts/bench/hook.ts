// The hook runs before every tool call, so each kind of call is held to the same target.
import type { Bench } from "./_suite.ts";

const write = (path: string): object => ({ tool_name: "Write", tool_input: { file_path: path } });

const CALLS: [work: string, call: object, code: number][] = [
  ["an allowed write", write("src/cart.ts"), 0],
  ["a denied write", write("src/cart.test.ts"), 2],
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
