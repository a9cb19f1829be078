// `render` beside two generators: the same rules, skills and roles, for the same four harnesses,
// into a clean checkout.
import { CONFIG, type TestRepo } from "../../tests/support/repo.ts";
import type { Bench, Contender } from "./_suite.ts";

type Kind = "rule" | "skill" | "role";
type Source = (kind: Kind, name: string) => [path: string, head: string];

const COUNTS: Record<Kind, number> = { rule: 5, skill: 5, role: 10 };
const BODY = "- Run the tests after each change, and read what they print.\n".repeat(15);

const SOURCES: Record<string, Source> = {
  stone: (kind, name) => [
    `.cornerstone/components/${kind}.${name}.md`,
    `purpose: About ${name}.\nwhy_not_a_check: It needs judgment.`,
  ],
  rulesync: (kind, name) => [
    `.rulesync/${
      { rule: `rules/${name}`, skill: `skills/${name}/SKILL`, role: `subagents/${name}` }[kind]
    }.md`,
    `${
      kind === "rule" ? `root: ${name === "rule-0"}` : `name: ${name}`
    }\ndescription: About ${name}.\ntargets: ["*"]`,
  ],
  ruler: (kind, name) => [
    `.ruler/${{ rule: name, skill: `skills/${name}/SKILL`, role: `agents/${name}` }[kind]}.md`,
    `name: ${name}\ndescription: About ${name}.`,
  ],
};

export default async function (bench: Bench): Promise<void> {
  const [rulesync, ruler] = [await bench.peer("rulesync"), await bench.peer("ruler")];
  for (const scale of [1, 10]) {
    const names = (Object.entries(COUNTS) as [Kind, number][]).flatMap(([kind, count]) =>
      Array.from(
        { length: count * scale },
        (_, index): [Kind, string] => [kind, `${kind}-${index}`],
      )
    );
    const contender = async (
      name: string,
      argv: string[],
      more: Record<string, string> = {},
    ): Promise<Contender> => {
      const files = names.map(([kind, item]) => {
        const [path, head] = SOURCES[name](kind, item);
        return [path, `---\n${head}\n---\n\n## ${item}\n\n${BODY}`];
      });
      const repo = bench.repo({ ...Object.fromEntries(files), ...more });
      await proveWork(name, repo, argv, COUNTS.role * scale);
      return { name, repo, argv, reset: () => repo.git("clean", "-fdxq") };
    };
    const config = CONFIG.replace("claude-code", "[claude-code, codex, cursor, copilot]") +
      `components:\n  "*": off\n${names.map(([kind, name]) => `  ${kind}.${name}: on\n`).join("")}`;
    await bench.compare({
      work: `\`render\`, ${names.length} components for 4 harnesses`,
      runs: 15,
      stone: await contender("stone", [bench.stone, "render"], {
        ".cornerstone/config.yaml": config,
      }),
      against: [
        {
          ...await contender("rulesync", [
            rulesync,
            "generate",
            "--targets",
            "claudecode,codexcli,cursor,copilot",
            "--features",
            "rules,skills,subagents",
          ]),
          target: { faster: 5 },
        },
        {
          ...await contender("ruler", [
            ruler,
            "apply",
            "--agents",
            "claude,codex,cursor,copilot",
            "--subagents",
            "--local-only",
            "--no-backup",
            "--no-gitignore",
            "--no-mcp",
          ], { ".ruler/ruler.toml": "" }),
          target: { faster: 2 },
        },
      ],
    });
  }
}

/** Each one must write every role for every harness, or the times would not compare. */
async function proveWork(
  name: string,
  repo: TestRepo,
  argv: string[],
  roles: number,
): Promise<void> {
  const { output } = await repo.run(argv);
  const written = repo.git("ls-files", "--others").split("\n");
  console.error(`${name} writes ${written.length} files`);
  if (written.filter((path) => /\/role-\d+\./.test(path)).length !== roles * 4) {
    throw new Error(`Cannot compare with ${name}, which did not write every role:\n${output}`);
  }
}
