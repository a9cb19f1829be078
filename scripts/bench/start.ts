// What a command pays before it does any work, and `check` on a repo with the default components.
import { CONFIG } from "../../tests/support/repo.ts";
import type { Bench } from "./_suite.ts";

export default async function (bench: Bench): Promise<void> {
  const repo = bench.repo({ ".cornerstone/config.yaml": CONFIG });
  await bench.prepare(repo, "render");
  await bench.compare({
    work: "`check`, the default components",
    stone: { repo, argv: [bench.stone, "check"] },
    against: [bench.empty({ within: 4 })],
  });
  const own = Array.from({ length: 200 }, (_, index) => [
    `.cornerstone/components/skill.own-${index}.md`,
    "---\npurpose: Do one thing.\nwhy_not_a_check: It needs judgment.\n---\n\nThe steps.\n",
  ]);
  const large = bench.repo({ ".cornerstone/config.yaml": CONFIG, ...Object.fromEntries(own) });
  await bench.prepare(large, "render");
  await bench.compare({
    work: "`check`, with 200 more components",
    stone: { repo: large, argv: [bench.stone, "check"] },
    against: [bench.empty({ within: 4 })],
  });
  await bench.compare({
    work: "`--version`",
    stone: { repo, argv: [bench.stone, "--version"] },
    against: [bench.empty()],
  });
}
