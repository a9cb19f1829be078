// The free report of `audit`, at a first run: it must be quick however many sessions are stored.
import assert from "node:assert/strict";
import { join } from "node:path";
import { removeTree } from "../../src/platform/files.ts";
import { generateSessions } from "./_sessions.ts";
import type { Bench, Contender } from "./_suite.ts";

const SECTIONS = 40;
const SKILLS = 20;
const SOURCE_FILES = 5000;

function files(): Record<string, string> {
  const numbers = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
  const sections = numbers(SECTIONS).map((number) =>
    `## Part ${number}\n\nBefore you change part ${number}, read \`src/part-${number}.ts\` and \`src/gone-${number}.ts\`.\n`
  );
  return Object.fromEntries([
    ["CLAUDE.md", ["## Testing\n\nRun `npm test` before each commit.\n", ...sections].join("\n")],
    ...numbers(SKILLS).map((number) => [
      `.claude/skills/task-${number}/SKILL.md`,
      `---\nname: task-${number}\ndescription: Do task ${number}.\n---\nSee \`src/part-${number}.ts\`.\n`,
    ]),
    ...numbers(SOURCE_FILES).map((number) => [`src/part-${number}.ts`, "export {};\n"]),
  ]);
}

export default async function (bench: Bench): Promise<void> {
  const contender = async (megabytes: number): Promise<Contender> => {
    const repo = bench.repo(files());
    generateSessions(repo.env.HOME, repo.root, megabytes * 1e6);
    const { components, sessions } = JSON.parse(await bench.prepare(repo, "audit", "--json"));
    assert.equal(components.length, SECTIONS + 1 + SKILLS);
    assert.equal(sessions.read > 0, megabytes > 0);
    const reset = (): void => removeTree(join(repo.env.HOME, ".cache/stone"));
    return { name: `stone on ${megabytes} MB`, repo, argv: [bench.stone, "audit"], reset };
  };
  const work = (sessions: string): string => `\`audit\`, 61 components, ${sessions}`;
  await bench.compare({ work: work("no sessions"), stone: await contender(0), maxSeconds: 2 });
  await bench.compare({
    work: work("400 MB of sessions, first run"),
    stone: await contender(400),
    against: [{ ...await contender(40), target: { within: 1.5 } }],
    maxSeconds: 2,
  });
}
