import assert from "node:assert/strict";
import * as fc from "fast-check";
import { assetNames } from "../core/assets.ts";
import { shippedSource } from "../core/data_files.ts";
import { StoneError } from "../platform/errors.ts";
import { patchChanges } from "../shell/patch.ts";
import { parsePayload, toolCall } from "./payload.ts";
import { loadProtocol } from "./protocol.ts";
import { parseHookFile } from "./protocol_schema.ts";

const HARNESSES = assetNames("adapters").filter((id) => shippedSource(`adapters/${id}/hook.yaml`));

Deno.test("each shipped hook.yaml is already what its schema would make of it", () => {
  assert.ok(HARNESSES.length >= 7);
  for (const id of HARNESSES) {
    const source = shippedSource(`adapters/${id}/hook.yaml`)!;
    assert.deepEqual(parseHookFile(source), source.data, id);
  }
});

Deno.test("any payload gives a call, no call or a plain error", async () => {
  const protocols = await Promise.all(HARNESSES.map(loadProtocol));
  const tools = protocols.flatMap((protocol) => Object.keys(protocol.tools));
  const value = fc.jsonValue({ maxDepth: 2 });
  const input = fc.oneof(
    value,
    fc.dictionary(fc.constantFrom("file_path", "path", "command", "cwd", "input"), value),
  );
  const tool = fc.oneof(value, fc.constantFrom(...tools, "constructor", "__proto__"));
  const payload = fc.record({ tool_name: tool, tool_input: input, cwd: value })
    .map((data) => new TextEncoder().encode(JSON.stringify(data)));
  await fc.assert(
    fc.property(fc.constantFrom(...protocols), fc.oneof(payload, fc.uint8Array()), (to, bytes) => {
      try {
        const call = toolCall(to, parsePayload(bytes));
        assert.ok(call === undefined || typeof call.text === "string");
      } catch (error) {
        assert.ok(error instanceof StoneError, String(error));
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});

Deno.test("a patch names each file that it adds, updates, moves to or deletes", () => {
  const patch = [
    "*** Begin Patch",
    "*** Add File: a b.txt",
    "+*** Delete File: only-text",
    "*** Update File: /abs/c",
    "*** Move to: d",
    "  *** Delete File: e ",
    "*** End Patch",
  ].join("\r\n");
  assert.deepEqual(
    patchChanges(patch, "/repo").map(({ path }) => path),
    ["/repo/a b.txt", "/abs/c", "/repo/d", "/repo/e"],
  );
});
