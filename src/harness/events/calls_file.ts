// An adapter's calls.yaml, checked. The hook reads a shipped one unchecked, so it has no defaults.
import type { RepoFiles } from "../../core/layout.ts";
import { valueAt } from "../../platform/data.ts";
import { listOf, text } from "../../platform/fields.ts";
import { parseWith } from "../../platform/schema.ts";
import * as v from "../../platform/valibot.ts";
import type { Source } from "../../platform/yaml.ts";
import { adapterSource } from "../adapters.ts";
import { patternSchema } from "../launch/config.ts";
import { type CallFormat, callFormat } from "./tool_calls.ts";

const fields = v.optional(listOf(text));

const toolsSchema = v.record(
  v.string(),
  v.strictObject({
    shell: fields,
    cwd: fields,
    file: fields,
    written: fields,
    replaced: fields,
    edits: fields,
    patch: fields,
    reads_when: v.optional(v.record(v.string(), v.string())),
    read: fields,
    skill: fields,
    agent: fields,
    default_agent: v.optional(text),
  }),
);

const callsSchema = v.strictObject({
  tools: toolsSchema,
  server_tools: v.optional(patternSchema),
  skill_reads: v.optional(patternSchema),
});

export function parseCallsFile(source: Source): CallFormat {
  return parseWith(callsSchema, source);
}

/** All that an adapter's `hook.yaml` and `calls.yaml` say about its tools. */
export function loadCallFormat(files: RepoFiles, harness: string): CallFormat {
  const hook = adapterSource(files, harness, "hook.yaml");
  const calls = adapterSource(files, harness, "calls.yaml");
  const hookTools = hook && valueAt(hook.data, "tools")
    ? parseWith(v.looseObject({ tools: toolsSchema }), hook).tools
    : undefined;
  return callFormat(hookTools, calls && parseCallsFile(calls));
}
