/** What is left of the terminal's width beside the prompts' frame. */
function room(): number {
  return Math.max(40, Deno.consoleSize().columns - 6);
}

/** Breaks lines between words, which the terminal would break anywhere. */
export function wrapped(text: string): string {
  return text.replace(new RegExp(`(.{1,${room()}})(?: +|$)`, "gm"), "$1\n").trimEnd();
}

/** As much of `text` as fits on the line of an option. The library wraps well short of the edge. */
export function hintBeside(label: string, text: string): string {
  const width = Math.max(10, room() - label.length - 20);
  return text.length <= width ? text : `${text.slice(0, width).replace(/\W+\w*$/, "")}…`;
}
