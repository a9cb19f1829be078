// What this clone remembers of earlier drafts. It is not committed, and losing it loses no draft.
import { join } from "node:path";
import { HOME, ignoredFolder } from "../../core/layout.ts";
import { tryJson } from "../../platform/data.ts";
import { unlessRefused } from "../../platform/errors.ts";
import { readText, writeAtomic } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { withLock } from "../../platform/lock.ts";
import * as v from "../../platform/valibot.ts";

const FOLDER = "draft-log";
const FILE = "memory.json";

const memorySchema = v.object({
  /** Component to the hash of the text for which the model has said all that it had to say. */
  answered: v.record(v.string(), v.string()),
  /** The scenarios from sessions that their owner turned down. */
  declined: v.array(v.string()),
});

export type Memory = v.InferOutput<typeof memorySchema>;

export function readMemory(root: string): Memory {
  const text = unlessRefused(() => readText(join(root, HOME, FOLDER, FILE)));
  const parsed = v.safeParse(memorySchema, tryJson(text ?? ""));
  return parsed.success ? parsed.output : { answered: {}, declined: [] };
}

export function remember(root: string, change: (memory: Memory) => void): void {
  withLock(root, () => {
    const memory = readMemory(root);
    change(memory);
    writeAtomic(join(ignoredFolder(root, FOLDER), FILE), `${JSON.stringify(memory, null, 2)}\n`);
  });
}

/** Keeps a reply that could not all be used, and returns its path from the root. */
export function keepReply(root: string, reply: string): string {
  const name = `reply-${sha256(reply).slice(0, 10)}.txt`;
  writeAtomic(join(ignoredFolder(root, FOLDER), name), reply);
  return `${HOME}/${FOLDER}/${name}`;
}
