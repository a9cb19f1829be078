// The one import of the prompt library. Load this file only once a prompt is certain.
import { isCancel } from "@clack/prompts";
import { StoneError } from "../platform/errors.ts";

export {
  autocompleteMultiselect,
  confirm,
  groupMultiselect,
  intro,
  log,
  multiselect,
  note,
  outro,
  progress,
  select,
  spinner,
  text,
} from "@clack/prompts";

/** Waits for a prompt. Ctrl-C ends the command. */
export async function answer<T>(prompt: Promise<T | symbol>): Promise<T> {
  const value = await prompt;
  if (isCancel(value)) throw new StoneError("Cancelled", { code: "cancelled", exitCode: 2 });
  return value as T;
}
