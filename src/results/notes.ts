import { plural } from "../platform/text.ts";
import type { Comparison } from "./comparison.ts";
import { dollars, fixed } from "./numbers.ts";
import { type More, MOST_SCENARIOS } from "./projection.ts";
import type { Report } from "./report.ts";

/** The sentences that qualify a verdict, the most important first. */
export function notesOn(report: Omit<Report, "notes">): string[] {
  const { scripted, uncalibrated, comparisons, errors, missing_scenarios: missing } = report;
  const first = comparisons.at(0);
  return [
    scripted && "The agent was scripted: this measures hooks and checks, and no model.",
    !first && "There is no verdict without both a baseline (without, or none) and another variant.",
    uncalibrated && "The outcome rests on an uncalibrated model judge: run `stone eval calibrate`.",
    errors > 0 && `${plural(errors, "trial")} ended in a harness error, which no rate counts.`,
    missing > 0 && `The verdict leaves out ${plural(missing, "scenario")} of the eval.`,
    ...(first ? comparisonNotes(first, report.min_gain) : []),
    comparisons.length > 1 && first?.variant !== "with" &&
    `The best of ${comparisons.length} variants tends to look better than it is: ` +
      "confirm it in a run of its own.",
  ].filter((note) => typeof note === "string");
}

function comparisonNotes(comparison: Comparison, minGain: number): (string | false)[] {
  const { too_many_errors, too_easy, too_hard, adds_cost, verdict, interval } = comparison;
  return [
    too_many_errors &&
    "More than a fifth of a variant's trials are errors, so the verdict is inconclusive: " +
      "fix the cause and run the eval again with --resume.",
    too_easy && "Both variants pass everything: the scenarios are too easy to tell.",
    too_hard && "Both variants fail everything: the scenarios are too hard to tell, or broken.",
    comparison.scenarios === 1 && "One scenario says nothing about other tasks.",
    adds_cost && "It adds cost with no gain shown, so removal is proposed.",
    verdict === "helps" && interval[1] < minGain &&
    `The gain is below the ${fixed(minGain * 100, 0)} points that are worth having.`,
    decidingNote(comparison),
  ];
}

function decidingNote({ to_decide }: Comparison): string | false {
  if (!to_decide) return false;
  const option = (more: More | null, one: string, many: string): string[] => {
    if (!more) return [];
    const cost = more.cost_usd === null ? "cost unknown" : `about ${dollars(more.cost_usd)}`;
    return [`${plural(more.count, one, many)} (${more.runs} runs, ${cost})`];
  };
  const options = [
    ...option(to_decide.more_scenarios, "more scenario", "more scenarios"),
    ...option(to_decide.more_trials, "more trial a scenario", "more trials a scenario"),
  ];
  return options.length > 0
    ? `If the effect stays as measured, ${options.join(" or ")} would decide.`
    : `If the effect stays as measured, even ${MOST_SCENARIOS} scenarios would not decide.`;
}
