// `metrics` on a long history in all three merge styles, with one record for each item.
import assert from "node:assert/strict";
import { writeRecord } from "../../src/metrics/records.ts";
import { longHistory } from "../../tests/support/history.ts";
import { CONFIG } from "../../tests/support/repo.ts";
import type { Bench } from "./_suite.ts";

export default async function (bench: Bench): Promise<void> {
  const repo = bench.repo({ ".cornerstone/config.yaml": CONFIG });
  const items = await longHistory(repo, 10_000);
  // fast-import packs poorly. This is the pack that a clone would have.
  repo.git("repack", "-adfq");
  for (let n = 1; n <= items; n++) {
    writeRecord(repo.root, {
      item: `SHOP-${n}`,
      kind: "gate",
      gate: "G1",
      at: "2023-11-01T09:00Z",
    });
  }
  const { overall } = JSON.parse(await bench.prepare(repo, "metrics", "--json"));
  assert.deepEqual([overall.metrics.pr_size.n, overall.metrics.lead_time_hours.n], [items, items]);
  await bench.compare({
    work: `\`metrics\`, 10,000 commits, ${items.toLocaleString("en")} items with a record each`,
    stone: { repo, argv: [bench.stone, "metrics"] },
    maxSeconds: 3,
  });
}
