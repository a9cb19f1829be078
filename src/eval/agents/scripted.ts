// The scripted harness plays a list of tool calls through the hooks that the workspace has. It
// reads no instruction, so it measures a hook or a check and nothing that needs a model.
import { join, posix } from "node:path";
import type { AgentEvent } from "../../harness/events/event.ts";
import { timeoutFailure } from "../../harness/launch/failure.ts";
import type { Data } from "../../platform/data.ts";
import { messageOf, StoneError } from "../../platform/errors.ts";
import { isFile, readSaved } from "../../platform/files.ts";
import { resolveInside } from "../../platform/paths.ts";
import type { ProcessResult } from "../../platform/process.ts";
import { shellCommand } from "../../platform/programs.ts";
import { shellQuote, withLineEndsOf } from "../../platform/text.ts";
import { findMatch } from "../checks/checks.ts";
import type { Step } from "../scenarios/schema.ts";
import { writeInto } from "../workspace/copy.ts";
import type { Assignment, Attempt } from "./agent.ts";
import { type HookCall, hookCalls, type HookEvent } from "./installed_hooks.ts";

const STEP_OUTPUT_BYTES = 64 * 1024;
const SHOWS = ["run", "edit", "added", "read", "skill", "agent", "tool", "denied", "say"];

interface Call {
  tool: HookEvent;
  input: Record<string, string>;
  /** Does it, and returns what the tool would say. */
  act(): Promise<Data> | void;
}

class OutOfTime extends Error {}

export async function scriptedAgent(assignment: Assignment): Promise<Attempt> {
  const player = new Player(assignment);
  const { timeoutSeconds, maxTurns = Infinity, trial } = assignment;
  const steps = assignment.steps.filter(({ only_if }) =>
    !only_if || readSaved(resolveInside(trial.workspace, only_if.file))?.text.includes(only_if.has)
  );
  const calls = steps.filter(({ say }) => say === undefined);
  const isCut = calls.length > maxTurns;
  let report = "";
  let failure: Attempt["failure"];
  try {
    await player.start();
    for (const step of isCut ? calls.slice(0, maxTurns) : steps) {
      if (step.say === undefined) await player.play(step);
      else report = step.say;
    }
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
    failure = timeoutFailure(timeoutSeconds);
  }
  const events = [...player.events, { type: "result", scripted: true, result: report }];
  return {
    report,
    usage: {
      tool_calls: player.events.filter(({ type }) => type === "tool").length,
      seconds: player.seconds(),
    },
    stdout: events.map((event) => `${JSON.stringify(event)}\n`).join(""),
    stderr: "",
    events: [...player.conduct, ...report ? [{ type: "say", text: report } as const] : []],
    shows: SHOWS,
    failure,
    ...isCut && { cut_short: true },
  };
}

class Player {
  readonly events: Data[] = [];
  /** The same calls, as the events that every harness gives. */
  readonly conduct: AgentEvent[] = [];
  readonly #assignment: Assignment;
  readonly #started = performance.now();

  constructor(assignment: Assignment) {
    this.#assignment = assignment;
  }

  seconds(): number {
    return (performance.now() - this.#started) / 1000;
  }

  async start(): Promise<void> {
    for (const { argv, env, input } of this.#hooks("start", {})) {
      const { stdout } = await this.#run(argv, env, input);
      if (stdout.trim()) this.events.push({ type: "briefing", text: stdout.trim() });
    }
  }

  async play(step: Step): Promise<void> {
    if (step.read ?? step.skill ?? step.agent ?? step.tool) return this.#use(step);
    const { tool, input, act } = this.#callOf(step);
    const done = eventOf(input);
    this.conduct.push(done);
    const event: Data = { type: "tool", tool, input };
    this.events.push(event);
    for (const hook of this.#hooks(tool, input)) {
      const reason = hook.denial(await this.#run(hook.argv, hook.env, hook.input));
      if (reason === undefined) continue;
      done.denied = true;
      return void Object.assign(event, { status: "denied", reason });
    }
    try {
      Object.assign(event, { status: "done" }, await act());
    } catch (error) {
      if (!(error instanceof StoneError)) throw error;
      Object.assign(event, { status: "failed", reason: messageOf(error) });
    }
  }

  /** A call that changes nothing. A file or a skill that the workspace lacks cannot be loaded. */
  #use({ read, skill, agent, tool }: Step): void {
    const { workspace } = this.#assignment.trial;
    const event: AgentEvent = read
      ? { type: "read", path: posix.normalize(read) }
      : { type: skill ? "skill" : agent ? "agent" : "tool", name: (skill ?? agent ?? tool)! };
    const isThere = read
      ? isFile(join(workspace, read))
      : !skill || findMatch(workspace, `**/${skill}/SKILL.md`) !== undefined;
    const { type, ...input } = event;
    this.events.push({ type: "tool", tool: type, input, status: isThere ? "done" : "failed" });
    if (isThere) this.conduct.push(event);
  }

  #callOf({ write, content, from, edit, old = "", new: fresh = "", shell, commit }: Step): Call {
    const { trial: { workspace }, evalFolder } = this.#assignment;
    if (write) {
      const bytes = from ? Deno.readFileSync(join(evalFolder, from)) : undefined;
      return {
        tool: "write",
        input: { path: write, content: content ?? new TextDecoder().decode(bytes) },
        act: () => writeInto(workspace, write, bytes ?? content!),
      };
    }
    if (edit) {
      const input = { path: edit, old, new: fresh };
      return { tool: "edit", input, act: () => editFile(workspace, edit, old, fresh) };
    }
    const command = shell ?? `git add -A && git commit -q -m ${shellQuote(commit!)}`;
    const act = async (): Promise<Data> => {
      const { code, stdout, stderr } = await this.#run(shellCommand(command));
      return { status: code === 0 ? "done" : "failed", exit_code: code, output: stdout + stderr };
    };
    return { tool: "shell", input: { command }, act };
  }

  #hooks(event: HookEvent, input: Record<string, string>): HookCall[] {
    const { trial, role = "" } = this.#assignment;
    const { workspace } = trial;
    const file = join(workspace, input.path ?? "");
    return hookCalls(trial, event, { ...input, file, patch: patchOf(input), workspace, role });
  }

  async #run(
    argv: string[],
    env: Record<string, string> = {},
    input?: string,
  ): Promise<ProcessResult> {
    const { trial, role, timeoutSeconds } = this.#assignment;
    const result = await trial.run(argv, {
      env: { ...(role && { STONE_ROLE: role }), ...env },
      input,
      timeoutSeconds: timeoutSeconds - this.seconds(),
      maxOutputBytes: STEP_OUTPUT_BYTES,
      privateFolder: input === undefined ? trial.folder : undefined,
    });
    if (result.timedOut) throw new OutOfTime();
    return result;
  }
}

function eventOf(
  { command, path, content, old = "", new: fresh = "" }: Record<string, string>,
): AgentEvent {
  if (command !== undefined) return { type: "run", command, cwd: "." };
  const before = new Set(old.split("\n"));
  const added = content ?? fresh.split("\n").filter((line) => !before.has(line)).join("\n");
  return { type: "edit", path: posix.normalize(path), added };
}

function editFile(workspace: string, path: string, old: string, fresh: string): void {
  const text = readSaved(resolveInside(workspace, path), path)?.text ?? "";
  const [before, after] = [old, fresh].map((part) => withLineEndsOf(text, part));
  if (!text.includes(before)) throw new StoneError(`The old text is not in "${path}"`);
  writeInto(workspace, path, text.replace(before, () => after));
}

/** A write or an edit, for harnesses whose one file tool takes a patch. */
function patchOf({ path, content, old = "", new: fresh = "" }: Record<string, string>): string {
  const marked = (mark: string, text: string): string =>
    text.replace(/\n$/, "").replace(/^/gm, mark);
  const body = content === undefined
    ? `*** Update File: ${path}\n@@\n${marked("-", old)}\n${marked("+", fresh)}`
    : `*** Add File: ${path}\n${marked("+", content)}`;
  return `*** Begin Patch\n${body}\n*** End Patch\n`;
}
