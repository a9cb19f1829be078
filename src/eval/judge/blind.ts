import type { Project } from "../../config/project.ts";
import { HOME } from "../../core/layout.ts";
import type { AgentEvent } from "../../harness/events/event.ts";
import { brief } from "../../platform/excerpts.ts";
import { pathMatcher } from "../../platform/glob.ts";
import { agentPaths } from "../workspace/team_files.ts";

/** Together well below what one argument of a command may hold on Linux and macOS. */
const LENGTH = 20_000;

export interface Work {
  report: string;
  diff: string;
}

/** A trial's work as a judge or a rater sees it. The agent files differ by variant, so they go. */
export function blinder(project: Project): (work: Work) => Work {
  const names = agentPaths(project);
  const isAgentFile = pathMatcher([HOME, ...names, ...names.map((name) => `**/${name}`)]);
  const shows = (part: string): boolean => {
    const paths = /^diff --git "?a\/(.*?)"? "?b\/(.*?)"?$/m.exec(part)?.slice(1) ?? [];
    return !paths.some(isAgentFile);
  };
  return ({ report, diff }) => ({
    report: cut(report),
    diff: cut(diff.split(/^(?=diff --git )/m).filter(shows).join("")),
  });
}

/**
 * A trial's tool calls as a judge sees them, one a line. Uses of skills and agents, and calls that
 * name an agent file, would give the variant away.
 */
export function blindActions(project: Project, events: readonly AgentEvent[]): string {
  const names = [HOME, ...agentPaths(project)].map((name) =>
    name.replace(/^(?:\*\*\/)+|\/?\*.*|\/$/g, "")
  ).filter(Boolean);
  return cut(
    events.flatMap((event) => {
      const what = event.type === "run"
        ? event.command
        : event.type === "edit" || event.type === "read"
        ? event.path
        : event.type === "tool" && event.name;
      if (!what || names.some((name) => what.includes(name))) return [];
      return [`${event.denied ? "denied: " : ""}${event.type} ${JSON.stringify(brief(what, 500))}`];
    }).join("\n"),
  );
}

function cut(text: string): string {
  const plain = text.replaceAll("\0", "").trimEnd();
  return plain.length <= LENGTH
    ? plain
    : `${plain.slice(0, LENGTH)}\n[${plain.length - LENGTH} more characters cut]`;
}
