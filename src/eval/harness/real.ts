import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import type { Adapter } from "../../config/adapters.ts";
import { valueAt } from "../../platform/data.ts";
import { readText } from "../../platform/files.ts";
import { splitFrontMatter } from "../../platform/front_matter.ts";
import { type ProcessResult, runProcess } from "../../platform/process.ts";
import { fillTemplate } from "../../platform/template.ts";
import { brief, fillVariables, lastLine, tryJson } from "../_text.ts";
import { type Agent, type Assignment, type Failure, timeoutFailure } from "./agent.ts";
import type { LaunchConfig } from "./config.ts";
import { OutputReader } from "./output.ts";

/** How much of each of a harness's two streams is kept. The manual states the same number. */
const TRANSCRIPT_BYTES = 4 * 1024 * 1024;

/** Starts the harness's own program, as its eval.yaml says. */
export function realAgent(adapter: Adapter, config: LaunchConfig, model: string): Agent {
  return async (assignment) => {
    const { sandbox, timeoutSeconds, signal } = assignment;
    const { argv, env } = launchOf(adapter, config, model, assignment);
    const reader = new OutputReader(config);
    const result = await runProcess(argv, {
      cwd: sandbox.workspace,
      env: { ...sandbox.env, ...env },
      timeoutSeconds,
      signal,
      maxOutputBytes: TRANSCRIPT_BYTES,
      onStdout: (chunk) => reader.push(chunk),
      privateFolder: sandbox.folder,
    });
    reader.finish(result.stdout);
    return {
      report: reader.text("report"),
      usage: { ...reader.usage(), seconds: result.seconds },
      stdout: result.stdout,
      stderr: result.stderr,
      failure: failureOf(config, reader, result, timeoutSeconds),
    };
  };
}

function launchOf(
  adapter: Adapter,
  { run, env, tools, role_key }: LaunchConfig,
  model: string,
  { sandbox, role, prompt, guidance, budget }: Assignment,
): { argv: string[]; env: Record<string, string> } {
  // A harness cannot start as a role that has no file, which is how a role's "without" differs.
  const roleText = role && readRole(adapter, role_key, sandbox.workspace, role);
  const asRole = roleText !== undefined && role !== undefined;
  const launch = guidance && run.guidance ? "guidance" : asRole ? "with" : "without";
  const values = {
    role: role ?? "",
    role_text: roleText ?? "",
    role_json: JSON.stringify(roleText ?? ""),
    model,
    budget: String(budget),
    prompt,
    workspace: sandbox.workspace,
    workspace_json: JSON.stringify(sandbox.workspace),
  };
  const allowed = (role && Object.hasOwn(tools, role) ? tools[role] : tools.default) ?? [];
  const added = Object.entries({ STONE_ROLE: "$role", ...env.all, ...env[launch] })
    .map(([name, value]) => [name, fillVariables(value, values)]);
  return {
    argv: run[launch]!.flatMap((word) => word === "$tools" ? allowed : fillVariables(word, values)),
    env: Object.fromEntries(added.filter(([name, value]) => name !== "STONE_ROLE" || value)),
  };
}

/** The prompt in the workspace's file for a role; undefined if there is no such file. */
function readRole(
  adapter: Adapter,
  key: string | undefined,
  workspace: string,
  role: string,
): string | undefined {
  const place = adapter.outputs.role?.find(({ file }) => file)?.file;
  if (!place) return "";
  const path = fillTemplate(place, { name: role });
  const text = readText(join(workspace, path), path);
  if (text === undefined) return undefined;
  if (!key) return splitFrontMatter(text).body.trim();
  return String(valueAt(path.endsWith(".toml") ? parseToml(text) : tryJson(text), key) ?? "");
}

/** Tells a harness that could not work from an agent that worked and did not finish. */
export function failureOf(
  { errors }: LaunchConfig,
  reader: OutputReader,
  { code, stdout, stderr, timedOut }: ProcessResult,
  timeoutSeconds: number,
): Failure | undefined {
  const said = reader.text("error");
  const evidence = `${said}\n${stderr.slice(-20_000)}`;
  const rule = errors.find((rule) =>
    (code !== 0 || rule.always) && (!rule.where || reader.fitted.has(rule)) &&
    (!rule.exit || rule.exit.includes(code)) &&
    (!rule.text || new RegExp(rule.text, "i").test(evidence))
  );
  if (code === 0 && !rule) return undefined;
  const { output_tokens = 0, tool_calls = 0 } = reader.usage();
  const worked = output_tokens > 0 || tool_calls > 0;
  // A harness that retries a refused request until the time is up has not worked either.
  if (timedOut && (worked || !rule)) return timeoutFailure(timeoutSeconds);
  const ruleLine = rule?.text && new RegExp(`^.*(?:${rule.text}).*$`, "im").exec(stderr)?.[0];
  const cause = said || ruleLine || reader.text("report") || lastLine(stderr) || lastLine(stdout);
  const message = brief(`${timedOut ? "Timeout" : `Exit code ${code}`}${cause && `: ${cause}`}`);
  if (!rule) return { kind: "crash", message };
  return { kind: rule.is === "budget" ? "budget" : "harness", message, fatal: rule.is === "fatal" };
}
