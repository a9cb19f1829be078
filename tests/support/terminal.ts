import assert from "node:assert/strict";
import { join } from "node:path";
import { shellQuote } from "../../src/platform/text.ts";
import type { TestRepo } from "./repo.ts";
import { tool } from "./tools.ts";

export const TMUX = tool("tmux");

/** What to wait for on the screen, then the keys to press or something to do. */
export type Step = [shown: RegExp, ...acts: (string | (() => void))[]];

/** Runs stone in a terminal of its own, and returns all that it showed. */
export async function atTerminal(repo: TestRepo, args: string[], steps: Step[]): Promise<string> {
  const tmux = (...words: string[]) =>
    repo.run([TMUX!, "-u", "-f", "/dev/null", "-S", join(repo.base, "tmux"), ...words]);
  const waitFor = async (shown: RegExp): Promise<string> => {
    let screen = "";
    for (let tries = 0; tries < 1200; tries++) {
      screen = (await tmux("capture-pane", "-p", "-S", "-2000")).stdout;
      if (shown.test(screen)) return screen;
      if (/^EXIT/m.test(screen)) break;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    assert.fail(`The screen never showed ${shown}:\n${screen}`);
  };
  const line = `stone ${args.map(shellQuote).join(" ")}; echo EXIT $?; read done`;
  await tmux("new-session", "-d", "-x", "80", "-y", "30", "sh", "-c", line);
  try {
    for (const [shown, ...acts] of steps) {
      await waitFor(shown);
      for (const act of acts) typeof act === "string" ? await tmux("send-keys", act) : act();
    }
    return await waitFor(/^EXIT \d/m);
  } finally {
    await tmux("kill-server");
    repo.remove("../tmux");
  }
}
