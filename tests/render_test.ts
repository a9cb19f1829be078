import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { renderRepo } from "../src/render/render.ts";
import { cutOffAt } from "./support/cut_off.ts";
import { CONFIG, TestRepo } from "./support/repo.ts";

const CONFIG_PATH = ".cornerstone/config.yaml";
const MANIFEST = ".cornerstone/manifest.yaml";
const TESTER = ".claude/agents/tester.md";
const SETTINGS = ".claude/settings.json";
const RULE =
  "---\npurpose: Keep names short.\nwhy_not_a_check: Naming needs judgment.\n---\n\n## Names\n\nKeep names short.\n";
const OWN_RULE = { ".cornerstone/components/rule.names.md": RULE };

function switchAllOff(repo) {
  repo.edit(CONFIG_PATH, (text) => `${text}components:\n  "*": off\n`);
}

function withoutOurs(snapshot) {
  return Object.fromEntries(
    Object.entries(snapshot).filter(([path]) => !path.startsWith(".cornerstone/")),
  );
}

Deno.test("render writes all six kinds with the specified fields, and again changes no byte", async () => {
  using repo = TestRepo.create({ [CONFIG_PATH]: CONFIG });
  const start = repo.snapshot();
  assert.equal((await repo.stone("render", "--check")).code, 1);
  assert.match(
    (await repo.ok("render", "--dry-run")).stdout,
    /would write \.claude\/agents\/tester\.md/,
  );
  assert.deepEqual(repo.snapshot(), start);

  await repo.ok("render", { env: { STONE_TODAY: "2026-08-31" } });
  const { components } = repo.yaml(MANIFEST);
  assert.deepEqual(
    [...new Set(components.map(({ kind }) => kind))].filter((kind) => kind !== "doc").sort(),
    ["check", "ci-job", "hook", "role", "rule", "skill"],
  );
  assert.deepEqual(components.map(({ id }) => id), components.map(({ id }) => id).sort());
  const tester = repo.entry("role.tester");
  assert.deepEqual(
    [tester.owner, tester.added, tester.review_by, tester.models_tested, tester.files, tester.eval],
    ["team-web", "2026-08-31", "2027-02-28", [], [TESTER], "evals/role-tester/"],
  );
  assert.equal(
    tester.hash,
    createHash("sha256").update(`${TESTER}\0${repo.read(TESTER)}\0`).digest("hex"),
  );

  const rendered = repo.snapshot();
  repo.write("deep/er/.keep", "");
  assert.match((await repo.ok("render", { cwd: "deep/er" })).stdout, /0 written, 0 removed/);
  await repo.ok("-C", repo.root, "render", "--check", { cwd: ".." });
  repo.remove("deep");
  assert.deepEqual(repo.snapshot(), rendered);
});

Deno.test("render keeps owners, dates, comments and unknown keys, and lists the tested models", async () => {
  using repo = await TestRepo.rendered();
  repo.edit(MANIFEST, (text) =>
    `# Reviewed each spring\n${text}team_note: keep\n`
      .replace(
        /(- id: role\.tester\n[^]*?owner: )team-web/,
        "$1team-qa # asked for it\n    cost_centre: 7",
      )
      .replace(/(- id: role\.reviewer\n[^]*?owner: )team-web/, '$1""'));
  for (const [name, model] of [["a", "zeta"], ["b", "alpha/1"], ["c", "zeta"]]) {
    repo.write(
      `evals/results/${name}.md`,
      `# Eval results: role.tester\r\n\r\nModel: \`${model}\`. Date: 2026-10-18.\r\n`,
    );
  }
  repo.write("evals/results/README.md", "Model: `none`\n");
  await repo.ok("render", { env: { STONE_TODAY: "2027-01-05" } });

  const tester = repo.entry("role.tester");
  assert.deepEqual([tester.owner, tester.added, tester.cost_centre, tester.models_tested], [
    "team-qa",
    "2026-10-17",
    7,
    ["alpha/1", "zeta"],
  ]);
  assert.equal(repo.entry("role.reviewer").owner, "team-web");
  for (const kept of ["# Reviewed each spring", "# asked for it", "team_note: keep"]) {
    assert.ok(repo.read(MANIFEST).includes(kept), kept);
  }
});

Deno.test("drift shows a diff and writes nothing; --keep outlives renders; --discard saves a copy", async () => {
  using repo = await TestRepo.rendered("# our note\n", OWN_RULE);
  const generated = repo.read(TESTER);
  repo.edit(TESTER, (text) => `${text}\nUse "table" tests: TODO(later) #1.\n`);
  repo.edit("AGENTS.md", (text) => text.replace("Keep names short.", "Keep names clear."));
  repo.edit(SETTINGS, (text) => text.replace(/"matcher": "/, '"matcher": "Extra|'));
  repo.remove(".claude/agents/reviewer.md");
  const edited = repo.snapshot();

  const refused = await repo.stone("render");
  assert.equal(refused.code, 2);
  for (
    const line of [
      /^\+Use "table" tests/m,
      /^-Keep names short\.\n\+Keep names clear\./m,
      /^\+.*Extra\|/m,
    ]
  ) assert.match(refused.stdout, line);
  assert.equal(
    (await repo.stone("render", "--keep", "role.tester")).code,
    2,
    "two drifts are still open",
  );
  assert.match(
    (await repo.stone("render", "--keep", "role.testr")).stderr,
    /Did you mean "role\.tester"/,
  );
  assert.deepEqual(repo.snapshot(), edited);

  await repo.ok("render", "--keep");
  assert.match(repo.read(CONFIG_PATH), /# our note\noverrides:/);
  for (const path of [TESTER, "AGENTS.md", SETTINGS]) repo.remove(path);
  await repo.ok("render");
  await repo.ok("check", "--strict");
  for (const path of [TESTER, "AGENTS.md", SETTINGS]) {
    assert.equal(repo.snapshot()[path], edited[path], path);
  }
  assert.ok(repo.has(".claude/agents/reviewer.md"));

  repo.edit(TESTER, (text) => `${text}More.\n`);
  const last = repo.read(TESTER);
  const { backups } = await repo.json("render", "--discard", "role.tester");
  assert.equal(repo.read(TESTER), generated);
  assert.equal(repo.read(backups.find(({ path }) => path === TESTER).saved_as), last);
  assert.deepEqual(Object.keys(repo.yaml(CONFIG_PATH).overrides).sort(), [
    "hook.protect-paths",
    "rule.names",
  ]);
  assert.doesNotMatch(repo.git("status", "--porcelain"), /discarded/);
});

Deno.test("a deleted hook entry is drift, and an edited one is not doubled", async () => {
  using repo = await TestRepo.rendered();
  const generated = repo.read(SETTINGS);
  repo.edit(SETTINGS, (text) => text.replace(/"matcher": "/, '"matcher": "Extra|'));
  await repo.ok("render", "--discard");
  assert.equal(repo.read(SETTINGS), generated);
  repo.write(SETTINGS, "{}\n");
  assert.deepEqual((await repo.json("render")).drift.map(({ components }) => components), [[
    "hook.protect-paths",
  ]]);
});

Deno.test("render never replaces or removes a file that it did not write", async () => {
  using repo = TestRepo.create({ [CONFIG_PATH]: CONFIG, [TESTER]: "Ours.\n" });
  const refused = await repo.stone("render");
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /Cannot write "\.claude\/agents\/tester\.md"/);
  await repo.ok("render", "--keep");
  assert.equal(repo.entry("role.tester"), undefined);

  repo.edit(".claude/agents/reviewer.md", (text) => `${text}Mine now.\n`);
  switchAllOff(repo);
  assert.equal((await repo.stone("render")).code, 2);
  await repo.ok("render", "--keep");
  assert.equal(repo.read(TESTER), "Ours.\n");
  assert.match(repo.read(".claude/agents/reviewer.md"), /Mine now/);
});

const utf16 = (text) =>
  new Uint8Array(new Uint16Array([..."\ufeff" + text].map((c) => c.charCodeAt(0))).buffer);
const SHARED_FILES = {
  "nothing": {},
  "empty files": { "AGENTS.md": "", "CLAUDE.md": "\n", [SETTINGS]: "" },
  "no final newline": {
    "AGENTS.md": "# Café",
    "CLAUDE.md": "```sh\nopen fence",
    [SETTINGS]: '{"hooks":{"PreToolUse":[ ]}}',
  },
  "CRLF, BOM and comments": {
    "AGENTS.md": "\ufeff# Ours\r\n\r\nText.\r\n\r\n",
    [SETTINGS]:
      '\ufeff// ours\r\n{\r\n\t"hooks": {\r\n\t\t"PreToolUse": [\r\n\t\t\t{"matcher": "X"}, // why\r\n\t\t],\r\n\t},\r\n}',
  },
  "UTF-16": { "AGENTS.md": utf16("# Ours\r\n"), [SETTINGS]: utf16('{\r\n    "env": {}\r\n}\r\n') },
};

for (const [name, files] of Object.entries(SHARED_FILES)) {
  Deno.test(`removing every component gives the bytes back: ${name}`, async () => {
    using repo = TestRepo.create({ [CONFIG_PATH]: CONFIG, ...OWN_RULE }, { name: "my repo é" });
    for (const [path, content] of Object.entries(files)) {
      repo.write(path, content);
      Deno.chmodSync(repo.path(path), 0o640);
    }
    const before = withoutOurs(repo.snapshot());
    await repo.ok("render");
    await repo.ok("render", "--check");
    if (name.includes("CRLF")) {
      assert.doesNotMatch(repo.read("AGENTS.md") + repo.read(SETTINGS), /[^\r]\n/);
    }
    switchAllOff(repo);
    await repo.ok("render");
    assert.deepEqual(withoutOurs(repo.snapshot()), before);
    assert.equal(repo.has(".claude/agents"), false);
    assert.deepEqual([repo.yaml(MANIFEST).components, repo.yaml(MANIFEST).shared_files], [
      [],
      undefined,
    ]);
  });
}

Deno.test("a symlink inside the repo is followed and kept; one that leaves it is refused", async () => {
  using repo = TestRepo.create({ [CONFIG_PATH]: CONFIG, "CLAUDE.md": "Ours.\n", ...OWN_RULE });
  Deno.symlinkSync("CLAUDE.md", repo.path("AGENTS.md"));
  Deno.symlinkSync("../home", repo.path(".claude"));
  const before = repo.snapshot();
  assert.match((await repo.stone("render")).stderr, /leads outside/);
  assert.deepEqual(repo.snapshot(), before);
  assert.equal(repo.has("../home/agents"), false);

  Deno.removeSync(repo.path(".claude"));
  await repo.ok("render");
  assert.equal(repo.snapshot()["AGENTS.md"], "-> CLAUDE.md");
  assert.match(repo.read("CLAUDE.md"), /^Ours\.\n[^]*Keep names short/);
  assert.doesNotMatch(repo.read("CLAUDE.md"), /@AGENTS\.md/);
});

Deno.test("bad input names the file, line and cause, and changes nothing", async () => {
  using repo = await TestRepo.rendered("", OWN_RULE);
  const cases: [string, (text: string) => string, RegExp][] = [
    [CONFIG_PATH, () => "", /config\.yaml:1: error: The file is empty/],
    [
      CONFIG_PATH,
      (text) => text.replace("[single-ticket]", "[single-ticket"),
      /config\.yaml:\d+: error: Invalid YAML/,
    ],
    [
      CONFIG_PATH,
      (text) => text.replace("profiles:", "profles:"),
      /config\.yaml:4: warning: Unknown key "profles"\n {2}Did you mean "profiles"/,
    ],
    [
      CONFIG_PATH,
      (text) => text.replace("claude-code", "claude-cod"),
      /config\.yaml:2: error: There is no harness "claude-cod"\n {2}Did you mean "claude-code"/,
    ],
    [
      CONFIG_PATH,
      (text) => `${text}  plans: ../plans\n`,
      /config\.yaml:12: error: "paths\.plans" must be a relative path/,
    ],
    [
      MANIFEST,
      (text) => text.replace(/^framework_version: .*/m, "framework_version: 9.1.0"),
      /stone 9\.1\.0 rendered it[^]*stone upgrade/,
    ],
    [
      MANIFEST,
      (text) => text.replace(`- ${TESTER}`, "- ../home/.gitconfig"),
      /manifest\.yaml:\d+: error: .* must be a relative path/,
    ],
    [
      SETTINGS,
      (text) => text.replace('"hooks": {', '"hooks" {'),
      /settings\.json:2: error: Invalid JSON: colon expected/,
    ],
    [
      "AGENTS.md",
      (text) => text.replace("<!-- stone:end rule.names -->", ""),
      /AGENTS\.md:\d+: error: A managed block has a start and no end/,
    ],
  ];
  for (const [path, change, message] of cases) {
    const original = repo.read(path);
    repo.edit(path, change);
    const before = repo.snapshot();
    const result = await repo.stone("render");
    assert.match(result.stderr, message);
    assert.equal(result.code, 1);
    assert.deepEqual(repo.snapshot(), before);
    repo.write(path, original);
  }
  using bare = TestRepo.create({}, { git: false });
  assert.match((await bare.json("render")).error.hint, /git init/);
  bare.git("init", "-q");
  assert.match((await bare.stone("render")).stderr, /stone setup/);
  bare.write(CONFIG_PATH, CONFIG);
  await bare.ok("render");
});

Deno.test("a render that was cut off is finished, even after the config changes again", async () => {
  using repo = await TestRepo.rendered("", OWN_RULE);
  const path = ".cornerstone/components/rule.names.md";
  repo.edit(path, (text) => text.replace(/short\.\n$/, "plain.\n"));
  // A full folder where the manifest's temporary file goes fails the last write, and so all.
  repo.write(".cornerstone/.manifest.yaml.stone-tmp/block", "");
  const before = repo.snapshot();
  assert.equal((await repo.stone("render")).code, 1);
  assert.deepEqual(repo.snapshot(), before);
  repo.remove(".cornerstone/.manifest.yaml.stone-tmp");

  cutOffAt("manifest.yaml", () => renderRepo(repo.root));
  assert.match(repo.read("AGENTS.md"), /Keep names plain/);

  repo.edit(path, (text) => text.replace("plain.", "honest."));
  await repo.ok("render");
  assert.match(repo.read("AGENTS.md"), /Keep names honest/);
  assert.equal(repo.has(".cornerstone/render.pending"), false);
  await repo.ok("check", "--strict");
});

Deno.test("renders that run at once, and one in a linked worktree, agree", async () => {
  using repo = TestRepo.create({ [CONFIG_PATH]: CONFIG });
  repo.git("worktree", "add", "-q", "../linked");
  await Promise.all([
    repo.ok("render"),
    repo.ok("render"),
    repo.ok("render"),
    repo.ok("render", { cwd: "../linked" }),
  ]);
  for (const path of [MANIFEST, SETTINGS, "AGENTS.md"]) {
    assert.equal(repo.read(path), repo.read(`../linked/${path}`));
  }
});
