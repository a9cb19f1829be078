import assert from "node:assert/strict";
import type { TestRepo } from "./repo.ts";

/**
 * Adds at least `commits` commits to main, as items that are merged, squashed and rebased in turn.
 * Each commit rewrites two of 1,000 files. Returns the number of items.
 */
export async function longHistory(repo: TestRepo, commits: number): Promise<number> {
  const stream: string[] = [];
  let mark = 0;
  const data = (text: string) => `data ${text.length}\n${text}\n`;
  const edits = () =>
    [7, 13].map((step) => {
      const file = (mark * step) % 1000;
      const text = Array.from({ length: 40 }, (_, line) => `line ${line % 5 ? line : mark}\n`);
      return `M 644 inline src/part${file % 25}/file${file}.ts\n${data(text.join(""))}`;
    }).join("");
  const add = (branch: string, message: string, parents: string[], changes: string): string => {
    const who = `Test <test@example.invalid> ${1_700_000_000 + ++mark * 3600} +0000`;
    const from = parents.map((parent, index) => `${index ? "merge" : "from"} ${parent}\n`).join("");
    stream.push(
      `commit refs/heads/${branch}\nmark :${mark}\ncommitter ${who}\n${
        data(message)
      }${from}${changes}`,
    );
    return `:${mark}`;
  };
  let tip = repo.git("rev-parse", "HEAD");
  let items = 0;
  while (mark < commits) {
    const id = `SHOP-${++items}`;
    const trailers = [
      `\n\nTicket: ${id}`,
      `Profile: ${items % 4 ? "single-ticket" : "app-slice"}`,
      `Mode: ${items % 5 ? "agent-centric" : "hybrid"}`,
      "Role: implementer\nActor: agent",
      items % 10 ? "" : `Fixes: SHOP-${items - 3}`,
    ].join("\n");
    if (items % 3 === 0) {
      const changes = edits();
      const side = add("side", `Build it${trailers}`, [tip], changes);
      tip = add("main", `Merge pull request #${items} from shop/${id}`, [tip, side], changes);
    } else if (items % 3 === 1) {
      tip = add("main", `Build it (#${items})${trailers}`, [tip], edits());
    } else {for (const step of ["Build", "Test"]) {
        tip = add("main", `${step} it${trailers}`, [tip], edits());
      }}
  }
  const result = await repo.run(["git", "fast-import", "--quiet"], { stdin: stream.join("") });
  assert.equal(result.code, 0, result.output);
  return items;
}
