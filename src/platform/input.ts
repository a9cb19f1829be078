import { decodeText } from "./encoding.ts";
import { StoneError } from "./errors.ts";
import { isFile, isFolder, readText } from "./files.ts";
import { formatBytes, LIMITS } from "./limits.ts";
import { toLf } from "./text.ts";

/** The text of a file, of a pipe such as `<(…)` makes, or of standard input for `-`, with LF. */
export async function inputText(path: string): Promise<string> {
  if (path !== "-" && (isFile(path) || isFolder(path))) return readText(path)!;
  const source = path === "-" ? Deno.stdin : await Deno.open(path).catch((cause) => {
    throw new StoneError(`Cannot find the file "${path}"`, { hint: "Check the path", cause });
  });
  const label = path === "-" ? "standard input" : path;
  const chunks: BlobPart[] = [];
  let size = 0;
  for await (const chunk of source.readable) {
    chunks.push(chunk);
    if ((size += chunk.length) <= LIMITS.textFileBytes) continue;
    throw new StoneError(
      `Cannot read ${label}: it is over the limit of ${formatBytes(LIMITS.textFileBytes)}`,
    );
  }
  return toLf(decodeText(new Uint8Array(await new Blob(chunks).arrayBuffer()), label).text);
}
