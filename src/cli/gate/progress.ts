import type { GateOptions } from "../../gate/gate.ts";
import { note, paint, redraw } from "../../ui/terminal.ts";

/** In a log, a line after each stretch of this length shows that the gate is alive. */
const LOG_SECONDS = 30;

/** One line on standard error, redrawn on a terminal and repeated now and then in a log. */
export function liveProgress(): { show: GateOptions["progress"]; clear(): void } {
  const live = Deno.stderr.isTerminal() && Deno.env.get("TERM") !== "dumb";
  let line = "";
  let seconds = 0;
  let timer: ReturnType<typeof setInterval> | undefined;
  const text = (): string => seconds > 0 ? `${line} (${seconds} s)` : line;
  const draw = (): void => redraw(paint("dim", text().slice(0, width())));
  return {
    show(running, done, total): void {
      const failed = done.filter(({ status }) => status === "failed").map(({ label }) => label);
      line = [
        `${done.length} of ${total} checks done`,
        failed.length > 0 && `failed: ${failed.join(", ")}`,
        running.length > 0 && `running: ${running.join(", ")}`,
      ].filter(Boolean).join("; ");
      timer ??= setInterval(() => {
        seconds++;
        if (live) draw();
        else if (seconds % LOG_SECONDS === 0) note(text());
      }, 1000);
      if (live) draw();
    },
    clear(): void {
      clearInterval(timer);
      timer = undefined;
      seconds = 0;
      if (live) redraw();
    },
  };
}

function width(): number {
  try {
    return (Deno.consoleSize().columns || 80) - 1;
  } catch {
    return 79;
  }
}
