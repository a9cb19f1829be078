import { AS_PUSHED, splitNul, tryGit } from "./run.ts";

/** The text files of a commit that hold `text`: anywhere, or as a whole word. */
export function filesHolding(
  root: string,
  commit: string,
  text: string,
  as: "text" | "word",
): string[] {
  const flags = ["-l", "-z", "-I", "-F", "--no-color", ...as === "word" ? ["-w"] : []];
  return splitNul(tryGit(root, [AS_PUSHED, "grep", ...flags, "-e", text, commit, "--"]) ?? "")
    .map((row) => row.slice(commit.length + 1));
}
