// The cost of a run, read from what its harness printed.
import type { RepoFiles } from "../core/layout.ts";
import { adapterIds } from "../harness/adapters.ts";
import { loadLaunchConfig } from "../harness/launch/config.ts";
import { OutputReader } from "../harness/launch/output.ts";
import { StoneError } from "../platform/errors.ts";
import { sha256 } from "../platform/hash.ts";
import { LIMITS } from "../platform/limits.ts";
import { streamLines } from "../platform/lines.ts";
import { suggestion } from "../platform/suggest.ts";

export interface ImportedCost {
  harness: string;
  usd: number | undefined;
  tokens: number | undefined;
  /** The hash of the output. */
  output: string;
}

/** Reads `path` through the output map of each harness. Exactly one must find a figure. */
export function importCost(
  files: RepoFiles,
  harnesses: readonly string[],
  path: string,
  label: string,
): ImportedCost {
  const readers = harnesses.map((harness) => {
    const known = adapterIds(files);
    const config = known.includes(harness) ? loadLaunchConfig(files, harness) : undefined;
    if (config) return { harness, reader: new OutputReader(config) };
    throw new StoneError(`Cannot read the output of "${harness}": it has no eval.yaml`, {
      hint: suggestion(harness, known),
    });
  });
  const encoder = new TextEncoder();
  let hash = "";
  let tail = "";
  for (const [line] of streamLines(path, label)) {
    if (line.trim() === "") continue;
    for (const { reader } of readers) reader.push(encoder.encode(`${line}\n`));
    hash = sha256(hash + line.trim());
    tail += `${line}\n`;
    if (tail.length > 2 * LIMITS.textFileBytes) tail = tail.slice(-LIMITS.textFileBytes);
  }
  const found = readers.flatMap(({ harness, reader }) => {
    reader.finish(tail);
    const { cost_usd: usd, input_tokens, cache_read_tokens, output_tokens } = reader.usage();
    const counts = [input_tokens, cache_read_tokens, output_tokens].filter((n) => n !== undefined);
    const tokens = counts.length > 0 ? counts.reduce((a, b) => a + b) : undefined;
    // Tokens at no cost mean that the harness knows no price for the model.
    const cost = {
      harness,
      usd: usd === 0 && tokens ? undefined : usd,
      tokens,
      output: hash.slice(0, 16),
    };
    return usd === undefined && tokens === undefined ? [] : [cost];
  });
  if (found.length === 1) return found[0];
  throw new StoneError(
    found.length === 0
      ? `Cannot find a cost or tokens in "${label}", read as the output of ${
        harnesses.join(" or ")
      }`
      : `Cannot tell which harness wrote "${label}": ${
        found.map(({ harness }) => harness).join(" or ")
      }`,
    { hint: "Save the JSON output of a headless run, and name its harness with --harness" },
  );
}
