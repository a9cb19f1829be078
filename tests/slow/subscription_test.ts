// The real harnesses against a loopback server that refuses, and renews logins, as the vendors do.
import assert from "node:assert/strict";
import { rowsIn, RULE, ruleRepo, scenario } from "../support/eval.ts";
import { HARNESSES, type HarnessId, ModelServer, noHarness } from "../support/model_server.ts";
import { emptyBalance, usageLimit } from "../support/refusals.ts";
import { tool } from "../support/tools.ts";

const WORK = { shell: "touch done" };

for (const id of Object.keys(HARNESSES) as HarnessId[]) {
  Deno.test(
    `${id}: a usage limit in mid-trial, or an empty balance, stops the run and is no trial`,
    {
      ignore: noHarness(id),
    },
    async () => {
      using repo = ruleRepo([scenario("a")], "max_wait: 3600, sandbox: prefer");
      const reset = Math.round(Date.now() / 1000) + 2.5 * 3600;
      await using server = new ModelServer(() => [WORK, usageLimit(id, reset)]);
      const model = server.attach(repo, id);
      // A harness that names a time of day names it in the user's zone.
      Object.assign(repo.env, {
        TZ: "Asia/Kolkata",
        HTTPS_PROXY: server.url,
        NO_PROXY: "127.0.0.1",
      });
      if (id === "claude-code") {
        delete repo.env.ANTHROPIC_API_KEY;
        repo.env.CLAUDE_CODE_OAUTH_TOKEN = "dummy";
      }

      const { runs: [run] } = await repo.json(
        "eval",
        RULE,
        "--model",
        `${id}:${model}`,
        "--jobs",
        "1",
      );
      assert.equal(run.stopped?.reason, "usage-limit", JSON.stringify(run));
      const late = Date.parse(run.stopped.resets_at) / 1000 - reset;
      assert.ok(
        late > -60 && late < 180,
        `${late} s after the limit lifts: ${run.stopped.message}`,
      );

      server.script = [emptyBalance(id)];
      const { runs: [resumed] } = await repo.json("eval", "--resume");
      assert.equal(resumed.stopped?.reason, "balance", JSON.stringify(resumed));
      assert.ok(!repo.has(`${run.folder}/runs.jsonl`) || rowsIn(repo, run.folder).length === 0);
    },
  );
}

function token(claims: object): string {
  const part = (value: object) => btoa(JSON.stringify(value)).replace(/=+$/, "");
  return `${part({ alg: "none" })}.${part(claims)}.signature`;
}

for (const sandbox of ["require", "off"]) {
  Deno.test(
    `Codex with sandbox ${sandbox}: parallel trials send a refresh token once, and the user gets the next`,
    {
      ignore: noHarness("codex") || !tool("bwrap"),
    },
    async () => {
      const override = "CODEX_REFRESH_TOKEN_URL_OVERRIDE";
      using repo = ruleRepo(
        [scenario("a"), scenario("b")],
        `sandbox: ${sandbox}, env: [${override}]`,
      );
      const now = Math.round(Date.now() / 1000);
      const login = (exp: number, refresh_token: string) => ({
        id_token: token({ "https://api.openai.com/auth": { chatgpt_account_id: "a" } }),
        access_token: token({ exp }),
        refresh_token,
      });
      const renewed = login(now + 864_000, "second-refresh-token");
      const sent: string[] = [];
      await using vendor = Deno.serve(
        { hostname: "127.0.0.1", port: 0, onListen() {} },
        async (http) => {
          if (!http.url.endsWith("/token")) return new Response(null, { status: 404 });
          const isFirst = sent.push(/\w+-refresh-token/.exec(await http.text())![0]) === 1;
          // Long enough for each trial that was started with it to send the same token.
          await new Promise((resolve) => setTimeout(resolve, 3000));
          return isFirst
            ? Response.json(renewed)
            : Response.json({ error: { code: "refresh_token_reused" } }, { status: 401 });
        },
      );
      const url = `http://127.0.0.1:${vendor.addr.port}`;
      await using server = new ModelServer([WORK]);
      const model = server.attach(repo, "codex");
      Object.assign(repo.env, {
        [override]: `${url}/token`,
        HTTPS_PROXY: url,
        NO_PROXY: "127.0.0.1",
      });
      repo.edit(
        "../home/.codex/config.toml",
        (text) =>
          `chatgpt_base_url = "${url}"\n${
            text.replace(/env_key.*/, "requires_openai_auth = true")
          }`,
      );
      const tokens = { ...login(now - 60, "first-refresh-token"), account_id: "a" };
      repo.write(
        "../home/.codex/auth.json",
        JSON.stringify({ auth_mode: "chatgpt", tokens, last_refresh: "2026-01-01T00:00:00Z" }),
      );

      const { runs: [run] } = await repo.json(
        "eval",
        RULE,
        "--model",
        `codex:${model}`,
        "--retries",
        "0",
      );

      assert.deepEqual(sent, ["first-refresh-token"]);
      assert.deepEqual(rowsIn(repo, run.folder).map(({ error }) => error), ["", "", "", ""]);
      const kept = JSON.parse(repo.read("../home/.codex/auth.json")).tokens;
      assert.equal(kept.refresh_token, renewed.refresh_token);
      assert.ok(server.requests.every(({ key }) => key === `Bearer ${renewed.access_token}`));
    },
  );
}
