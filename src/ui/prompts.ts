// The one import of the prompt library. Load this file only once a prompt is certain.
import * as clack from "@clack/prompts";
import { mapStrings } from "../platform/data.ts";
import { StoneError } from "../platform/errors.ts";
import { forTerminal } from "./terminal.ts";

export const confirm = guarded(clack.confirm);
export const groupMultiselect = guarded(clack.groupMultiselect);
export const intro = guarded(clack.intro);
export const multiselect = guarded(clack.multiselect);
export const note = guarded(clack.note);
export const outro = guarded(clack.outro);
export const select = guarded(clack.select);
export const text = guarded(clack.text);
export const log = {
  message: guarded(clack.log.message),
  warn: guarded(clack.log.warn),
};

/** Waits for a prompt. Ctrl-C ends the command. */
export async function answer<T>(prompt: Promise<T | symbol>): Promise<T> {
  const value = await prompt;
  if (clack.isCancel(value)) throw new StoneError("Cancelled", { code: "cancelled", exitCode: 2 });
  return value as T;
}

/** The library writes to the terminal itself, so each text that it gets goes through ours first. */
function guarded<F extends (...args: never[]) => unknown>(show: F): F {
  return ((...args) => show(...mapStrings(args, forTerminal) as never[])) as F;
}
