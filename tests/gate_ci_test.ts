// Runs the shell steps of the generated jobs, against a release served on loopback.
import assert from "node:assert/strict";
import { PROGRAMS, RUNTIMES } from "../src/config/schema_ci.ts";
import { sha256 } from "../src/platform/hash.ts";
import { VERSION } from "../src/platform/version.ts";
import { addRemote, BODY, commitAs, CONFIG_PATH, FILES, startBranch } from "./support/gate.ts";
import { CONFIG, type Result, TestRepo } from "./support/repo.ts";
import { tool } from "./support/tools.ts";

const GITHUB = ".github/workflows/cornerstone-checks.yml";
const BRANCH = "fix/$(touch${IFS}ran);'\"";
const TEXT = `${BODY}$(touch ran) \`touch ran\` '" %s`;
const [actionlint, shellcheck, curl] = [tool("actionlint"), tool("shellcheck"), tool("curl")];

function ciConfig(provider: string): string {
  return `commits: { trailers: notes }
commands: { install: touch ~/installed, test_unit: 'test -e ~/installed && test "$(cat ~/setup)" = "a: b"' }
ci:
  provider: ${provider}
  env: { GREETING: "a: b" }
  secrets: [API_TOKEN]
  setup:
    steps:
      - { uses: "owner/action@${"a".repeat(40)}", with: { version: "1.10" } }
      - run: |
          # Two lines
          echo "$GREETING" > ~/setup
`;
}

/** Moves this repo's `stone` off the PATH, and into a release. */
async function release(repo: TestRepo) {
  await repo.run(["sh", "-c", "cd ../bin && tar -czf ../stone.tar.gz stone && rm stone"]);
  const archive = Deno.readFileSync(repo.path("../stone.tar.gz"));
  const name = `stone-${Deno.build.target}.tar.gz`;
  const files: Record<string, BodyInit> = {
    [name]: archive,
    SHA256SUMS: `${"0".repeat(64)}  other.tar.gz\n${sha256(archive)}  ${name}\n`,
  };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const body = files[new URL(url).pathname.replace(`/v${VERSION}/`, "")];
    return new Response(body, { status: body ? 200 : 404 });
  });
  const url = `http://127.0.0.1:${server.addr.port}/`;
  return { url, files, name, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** A tester's commit, whose role is in a note, pushed and cloned as a runner would. */
async function pullRequest(provider: string): Promise<TestRepo> {
  const repo = await TestRepo.rendered(ciConfig(provider), FILES);
  addRemote(repo);
  startBranch(repo, BRANCH);
  commitAs(repo, undefined, { "tests/new.txt": "x" });
  repo.git("notes", "--ref=cornerstone", "add", "-m", "Role: tester");
  repo.git("push", "-q", "origin", "main", "HEAD", "refs/notes/cornerstone");
  repo.git("clone", "-q", "../remote.git", "../runner");
  repo.git("-C", "../runner", "checkout", "-q", "--detach", repo.git("rev-parse", "HEAD"));
  return repo;
}

async function runGithubJob(repo: TestRepo, context: Record<string, string>): Promise<Result> {
  const job = repo.yaml(GITHUB).jobs.checks;
  let result!: Result;
  repo.write("../path", "");
  for (const step of job.steps.filter((step: { run?: string }) => step.run)) {
    const env = Object.fromEntries(
      Object.entries<string>({ ...job.env, ...step.env }).map(([name, value]) => [
        name,
        value.replace(/\$\{\{ (.*?) \}\}/g, (_, expression) => context[expression] ?? ""),
      ]),
    );
    env.PATH = repo.read("../path").replaceAll("\n", ":") + repo.env.PATH;
    env.GITHUB_PATH = repo.path("../path");
    env.GITHUB_STEP_SUMMARY = repo.path("../summary.md");
    const shell = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.run];
    result = await repo.run(shell, { cwd: "../runner", env });
    if (result.code !== 0) break;
  }
  return result;
}

Deno.test(
  "the GitHub job installs a verified stone and runs the gate",
  { ignore: !curl },
  async () => {
    using repo = await pullRequest("github");
    await using served = await release(repo);
    const event = {
      "github.base_ref": "main",
      "github.head_ref": BRANCH,
      "github.event.pull_request.body": TEXT,
      "vars.STONE_RELEASE_URL": served.url,
    };

    const passed = await runGithubJob(repo, event);
    assert.equal(passed.code, 0, passed.output);
    assert.match(
      repo.read("../summary.md"),
      /unit-tests \| passed.*protected-paths \| passed.*evidence \| passed/s,
    );
    assert.ok(!repo.has("../runner/ran"));

    const empty = await runGithubJob(repo, { ...event, "github.event.pull_request.body": "" });
    assert.match(empty.stdout, /^::error title=evidence::/m);
    assert.equal(empty.code, 1);

    // The queue has no text to judge, and still runs the repo's commands.
    const queue = {
      "github.event.merge_group.base_sha": repo.git("rev-parse", "main"),
      "vars.STONE_RELEASE_URL": served.url,
    };
    assert.ok("merge_group" in repo.yaml(GITHUB).on);
    repo.remove("../home/installed");
    const queued = await runGithubJob(repo, queue);
    assert.equal(queued.code, 0, queued.output);
    assert.ok(repo.has("../home/installed"));

    const unset = await runGithubJob(repo, { ...event, "vars.STONE_RELEASE_URL": "" });
    assert.match(unset.stderr, /set release_url .* or set the CI variable STONE_RELEASE_URL/);

    served.files[served.name] = "Tampered";
    const tampered = await runGithubJob(repo, event);
    assert.match(tampered.stderr, /does not match its line in SHA256SUMS/);
    assert.deepEqual([unset.code, tampered.code, repo.read("../path")], [1, 1, ""]);
  },
);

Deno.test("the GitLab job does the same", { ignore: !curl }, async () => {
  using repo = await pullRequest("gitlab");
  await using served = await release(repo);
  repo.edit(CONFIG_PATH, (text) => `${text}release_url: ${served.url}\n`);
  await repo.ok("render");
  assert.ok(!repo.has(GITHUB));
  const job = repo.yaml(".gitlab/cornerstone-checks.yml")["cornerstone-checks"];
  const run = (description: string, cut: boolean) =>
    repo.run(["sh", "-ec", job.script.join("\n")], {
      cwd: "../runner",
      env: {
        ...job.variables,
        CI_COMMIT_SHA: repo.git("rev-parse", "HEAD"),
        CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
        CI_MERGE_REQUEST_SOURCE_BRANCH_NAME: BRANCH,
        CI_MERGE_REQUEST_DESCRIPTION: description,
        CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED: String(cut),
      },
    });

  const failed = await run("$(touch ran)", false);
  assert.match(
    failed.stdout,
    /unit-tests +passed.*protected-paths +passed.*evidence +failed/s,
    failed.output,
  );
  const cut = await run("A long story", true);
  assert.match(cut.stdout, /evidence +warned/);
  assert.deepEqual([failed.code, cut.code, repo.has("../runner/ran")], [1, 0, false]);
});

Deno.test(
  "in a fork, the GitLab job takes its base from the parent project",
  { ignore: !curl },
  async () => {
    using repo = await pullRequest("gitlab");
    await using served = await release(repo);
    // The fork's own main holds the change already, so against that there would be nothing to judge.
    repo.git("clone", "-q", "--mirror", "../remote.git", "../fork.git");
    repo.git("-C", "../fork.git", "update-ref", "refs/heads/main", repo.git("rev-parse", "HEAD"));
    repo.git("-C", "../runner", "remote", "set-url", "origin", repo.path("../fork.git"));
    const run = async (env: Record<string, string>) => {
      await repo.ok("render");
      repo.git("-C", "../runner", "fetch", "-q");
      const job = repo.yaml(".gitlab/cornerstone-checks.yml")["cornerstone-checks"];
      const { code, output } = await repo.run(["sh", "-ec", job.script.join("\n")], {
        cwd: "../runner",
        env: {
          ...job.variables,
          STONE_RELEASE_URL: served.url,
          CI_COMMIT_SHA: repo.git("rev-parse", "HEAD"),
          CI_PROJECT_PATH: "fork",
          CI_REPOSITORY_URL: repo.path("../fork.git"),
          ...env,
        },
      });
      assert.equal(code, 0, output);
      assert.match(output, /1 commit since origin\/main/);
      return { job, output };
    };
    const request = {
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
      CI_MERGE_REQUEST_DESCRIPTION: BODY,
      CI_MERGE_REQUEST_DIFF_BASE_SHA: repo.git("rev-parse", "main"),
    };
    const readable = await run({ ...request, CI_MERGE_REQUEST_PROJECT_PATH: "remote" });
    assert.doesNotMatch(readable.output, /Cannot fetch/);
    assert.equal(readable.job.before_script, undefined);
    const closed = await run({ ...request, CI_MERGE_REQUEST_PROJECT_PATH: "private" });
    assert.match(closed.output, /Cannot fetch the base from private/);

    repo.edit(
      CONFIG_PATH,
      (text) => text.replace("ci:\n", "ci:\n  pipeline: branch\n  stage: verify\n"),
    );
    const { job } = await run({ CI_COMMIT_BRANCH: BRANCH, CI_OPEN_MERGE_REQUESTS: "remote!7,b!8" });
    assert.doesNotMatch(JSON.stringify(job.rules), /merge_request/);
    assert.deepEqual([job.stage, job.before_script], ["verify", []]);
  },
);

Deno.test("each tool's steps pass actionlint and shellcheck", {
  ignore: !actionlint || !shellcheck,
}, async () => {
  const setup = {
    ...Object.fromEntries([...RUNTIMES, ...PROGRAMS].map((name) => [name, "3.10"])),
    pnpm: "web/package.json",
    rust: "rust-toolchain.toml",
  };
  const config = (provider: string) => `${CONFIG}ci: ${JSON.stringify({ provider, setup })}\n`;
  using repo = TestRepo.create({ [CONFIG_PATH]: config("github") });
  await repo.ok("render");
  const lint = await repo.run([actionlint!, "-shellcheck", shellcheck!, GITHUB]);
  assert.equal(lint.code, 0, lint.output);
  assert.match(repo.read(GITHUB), /package-manager-cache: "false"[^]*Install pnpm/);

  repo.write(CONFIG_PATH, config("gitlab"));
  await repo.ok("render");
  const { image, script } = repo.yaml(".gitlab/cornerstone-checks.yml")["cornerstone-checks"];
  repo.write("job.sh", script.join("\n"));
  const checked = await repo.run([shellcheck!, "--shell=sh", "--severity=warning", "job.sh"]);
  assert.deepEqual([image, checked.stdout], ["php:3.10-cli", ""]);

  repo.write(CONFIG_PATH, config("gitlab").replace('"node":"3.10"', '"node":".nvmrc"'));
  assert.match((await repo.stone("render")).stderr, /must give setup.node as a version/);
});

Deno.test("the workflow passes actionlint and asks for little", {
  ignore: !actionlint || !shellcheck,
}, async () => {
  const withNode = ciConfig("github").replace("setup:", 'setup:\n    node: "22"');
  for (const extra of ["", `release_url: https://example.invalid/stone\n${withNode}`]) {
    using repo = TestRepo.create({ [CONFIG_PATH]: CONFIG + extra });
    await repo.ok("render");
    const lint = await repo.run([actionlint!, "-shellcheck", shellcheck!, GITHUB]);
    assert.equal(lint.code, 0, lint.output);
    const { permissions, jobs: { checks: { steps } } } = repo.yaml(GITHUB);
    assert.deepEqual(permissions, { contents: "read" });
    for (const { run, uses } of steps) {
      if (run) assert.doesNotMatch(run, /\$\{\{|\b(?:node|npm|npx)\b/);
      else assert.match(uses, /@[0-9a-f]{40}$/);
    }
    assert.equal(/setup-node/.test(repo.read(GITHUB)), extra !== "");
  }
});
