// Grades what the agent did, from the events of its trial.
import { type Check, needsTheEnd } from "../../behaviour/check.ts";
import { occasionsIn } from "../../behaviour/monitor.ts";
import { unseenBy } from "../../behaviour/visibility.ts";
import type { AgentEvent } from "../../harness/events/event.ts";
import { plural } from "../../platform/text.ts";
import type { CheckKind, CheckResult } from "../../results/row.ts";
import type { Attempt } from "../agents/agent.ts";

/** What is known of how a trial went. */
export type Conduct = Pick<Attempt, "events" | "shows" | "report" | "cut_short"> & {
  workspace: string;
};

/** One result for each check. It passes if every occasion was followed, and is null with none. */
export async function gradeBehaviour(
  checks: readonly Check[],
  kind: CheckKind,
  { events = [], shows = [], report, workspace, cut_short }: Conduct,
): Promise<CheckResult[]> {
  // Every harness gives its final text, whatever else its output shows.
  const final: AgentEvent[] = report ? [{ type: "say", text: report }] : [];
  const all = [...events.filter(({ type }) => type !== "say"), ...final];
  const settled = await occasionsIn(checks, all, workspace);
  return checks.map((check) => {
    const unseen = unseenBy(check, [...shows, "say"]);
    // Also where it was followed in time: to count only those would show it as always followed.
    const isOpen = cut_short && needsTheEnd(check);
    const own = unseen.length > 0 || isOpen ? [] : settled.filter((one) => one.check === check);
    const occasions = own.length;
    const followed = own.filter((one) => one.followed).length;
    const detail = unseen.length > 0
      ? `The harness's output does not show "${unseen.join('" or "')}" events`
      : isOpen
      ? "The turn limit came before the end of the session"
      : occasions === 0
      ? "No occasion"
      : followed < occasions
      ? `${check.summary}: followed on ${followed} of ${plural(occasions, "occasion")}`
      : "";
    const pass = occasions === 0 ? null : followed === occasions;
    const { name: label, form } = check;
    return { check: "behaviour", label, kind, pass, detail, form, occasions, followed };
  });
}

/** One result for each watched check, which names its component. */
export async function gradeWatched(
  { watched = [] }: { watched?: readonly Check[] },
  conduct: Conduct,
): Promise<CheckResult[]> {
  if (watched.length === 0) return [];
  const results = await gradeBehaviour(watched, "contract", conduct);
  return results.map((result, index) => ({ ...result, component: watched[index].component }));
}
