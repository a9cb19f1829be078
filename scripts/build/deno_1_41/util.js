// `node:util` with `styleText`, which the prompts need and Deno 1.41 lacks.
import { inspect } from "node:util";

export * from "node:util";

export function styleText(styles, text) {
  if (Deno.noColor || Deno.env.get("TERM") === "dumb" || !Deno.stdout.isTerminal()) return text;
  return [styles].flat().reduce((styled, style) => {
    const codes = inspect.colors[style];
    return codes ? `\x1b[${codes[0]}m${styled}\x1b[${codes[1]}m` : styled;
  }, text);
}
