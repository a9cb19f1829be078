// Generates sessions in Claude Code's form. As in real ones, most bytes are the output of tools,
// which is stored twice, and each reply is spread over rows that repeat its tokens.
import { join } from "node:path";
import type { Tokens } from "../../src/harness/events/event.ts";

const REPLIES = 120;
const START = Date.parse("2026-09-01T09:00:00Z");
const SOURCE_LINE = '\tif (total > limit) return fail("Too much: " + total); // → checked below\n';

/** Writes at least `bytes` of sessions of the repo at `root`, and returns their true totals. */
export function generateSessions(home: string, root: string, bytes: number): Tokens {
  const folder = join(home, ".claude/projects", root.replace(/\W/g, "-"));
  Deno.mkdirSync(folder, { recursive: true });
  const totals = { input: 0, output: 0, cache_read: 0, cache_write: 0 };
  for (let number = 0, written = 0; written < bytes; number++) {
    const data = new TextEncoder().encode(sessionText(number, root, totals));
    Deno.writeFileSync(join(folder, `${uuid(number, 0)}.jsonl`), data);
    written += data.length;
  }
  return totals;
}

function sessionText(session: number, root: string, totals: Tokens): string {
  const rows: string[] = [];
  const add = (fields: object): void => {
    rows.push(JSON.stringify({
      parentUuid: rows.length === 0 ? null : uuid(session, rows.length),
      isSidechain: false,
      userType: "external",
      cwd: root,
      sessionId: uuid(session, 0),
      version: "2.1.42",
      gitBranch: "main",
      ...fields,
      uuid: uuid(session, rows.length + 1),
      timestamp: new Date(START + session * 7_200_000 + rows.length * 5000).toISOString(),
    }));
  };
  for (let reply = 0; reply < REPLIES; reply++) {
    const serial = session * REPLIES + reply;
    if (reply % 15 === 0) {
      add({ type: "user", message: { role: "user", content: `Mend part ${serial} of the shop.` } });
    }
    const call = { type: "tool_use", id: `toolu_${serial}`, ...toolCall(serial, root) };
    const blocks = [
      { type: "thinking", thinking: "The total is checked late. ".repeat(15), signature: "c2ln" },
      { type: "text", text: `I will look at part ${serial} next.` },
      call,
    ];
    const usage = {
      input_tokens: 1 + serial % 9,
      cache_creation_input_tokens: 200 + serial % 1500,
      cache_read_input_tokens: 15_000 + reply * 900,
      output_tokens: 40 + serial % 400,
    };
    for (const block of blocks) {
      const message = {
        model: "claude-opus-4-6",
        id: `msg_${serial}`,
        type: "message",
        role: "assistant",
        content: [block],
        usage: block === call ? usage : { ...usage, output_tokens: 1 },
      };
      add({ message, requestId: `req_${serial}`, type: "assistant" });
    }
    totals.input += usage.input_tokens;
    totals.output += usage.output_tokens;
    totals.cache_read += usage.cache_read_input_tokens;
    totals.cache_write += usage.cache_creation_input_tokens;
    const output = SOURCE_LINE.repeat(serial % 7 === 0 ? 220 : 5 + serial % 40);
    const result = { tool_use_id: call.id, type: "tool_result", content: output };
    add({
      type: "user",
      message: { role: "user", content: [result] },
      toolUseResult: { stdout: output, stderr: "", interrupted: false },
    });
  }
  return `${rows.join("\n")}\n`;
}

function toolCall(serial: number, root: string): { name: string; input: object } {
  const file_path = `${root}/src/part-${serial % 50}.ts`;
  const shell = (command: string) => ({ name: "Bash", input: { command } });
  if (serial % 200 === 7) return { name: "Skill", input: { skill: "release" } };
  if (serial % 90 === 8) {
    return { name: "Task", input: { subagent_type: "reviewer", prompt: "Go" } };
  }
  if (serial % 50 === 9) return shell(`git add -A && git commit -m "Mend part ${serial}"`);
  if (serial % 11 === 0) return shell(`npm test -- part-${serial} 2>&1 | tail -20`);
  if (serial % 4 === 0) return shell(`grep -rn "total${serial}" src | head -40`);
  if (serial % 4 !== 1) return { name: "Read", input: { file_path } };
  const edit = { old_string: SOURCE_LINE.repeat(4), new_string: SOURCE_LINE.repeat(6) };
  return { name: "Edit", input: { file_path, ...edit } };
}

function uuid(session: number, row: number): string {
  const hex = (value: number, width: number): string => value.toString(16).padStart(width, "0");
  return `${hex(session, 8)}-0000-4000-8000-${hex(row, 12)}`;
}
