import { dirname, join } from "node:path";
import { isFile } from "../../src/platform/files.ts";
import { TOOLS_CACHE } from "../../tests/support/tools.ts";
import { run } from "../build/run.ts";
import { install } from "../tools.ts";
import { convertToGguf } from "./gguf.ts";

export const CHECKPOINT = "HuggingFaceTB/SmolLM2-1.7B-Instruct";
export const QUANTIZATION = "Q4_0";
/** What the servers call it. */
export const MODEL = "smollm2:1.7b";

const FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"];

/** The path of the model's GGUF file. The first call downloads 3.4 GB, and keeps 1 GB beside it. */
export async function weights(): Promise<string> {
  const folder = join(TOOLS_CACHE, "smollm2");
  const path = join(folder, `1.7b-${QUANTIZATION}.gguf`);
  if (isFile(path)) return path;
  console.error(`Downloading and converting ${CHECKPOINT}`);
  const printed = await run([await install("hf"), "download", "--quiet", CHECKPOINT, ...FILES]);
  const quantize = join(dirname(await install("llama-server")), "llama-quantize");
  const whole = join(folder, "whole.gguf");
  const unfinished = `${path}.part`;
  Deno.mkdirSync(folder, { recursive: true });
  convertToGguf(printed.trim().split("\n").at(-1)!, whole);
  await run([quantize, whole, unfinished, QUANTIZATION, "1"]);
  Deno.removeSync(whole);
  Deno.renameSync(unfinished, path);
  return path;
}
