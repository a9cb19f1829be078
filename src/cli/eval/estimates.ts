import type { Estimate } from "../../eval/run/estimate.ts";
import { plural } from "../../platform/text.ts";
import { sum } from "../../results/measurement.ts";
import { dollars, fixed } from "../../results/numbers.ts";

export function estimatesText(estimates: readonly Estimate[], budget: number | undefined): string {
  const lines = estimates.flatMap((estimate) => [estimateLine(estimate), ...powerLines(estimate)]);
  const unknown = estimates.some(({ cost_usd, trials }) => cost_usd === null && trials > 0);
  const cost = sum(estimates.map(({ cost_usd }) => cost_usd ?? 0));
  if (estimates.length > 1) {
    const trials = plural(sum(estimates.map(({ trials }) => trials)), "trial");
    lines.push(
      `In all: ${trials}${cost > 0 ? `, ${unknown ? "more than" : "about"} ${dollars(cost)}` : ""}`,
    );
  }
  if (budget !== undefined) {
    lines.push(
      `Budget: ${dollars(budget)}${cost > budget ? ", so the run will probably stop early" : ""}`,
    );
  }
  return lines.join("\n");
}

function estimateLine(estimate: Estimate): string {
  const { component, harness, model, scripted, trials, reused, finished, seconds } = estimate;
  const parts = [
    plural(trials, "trial"),
    finished > 0 && `${finished} finished before`,
    reused > 0 && `${reused} of the baseline reused`,
    trials > 0 && (scripted ? "no cost" : costText(estimate)),
    !scripted && seconds &&
    `about ${duration(seconds)}${estimate.agent_time_only ? " plus set-up and checks" : ""}`,
  ];
  return `${component} on ${scripted ? harness : `${harness}:${model}`}: ${
    parts.filter(Boolean).join(", ")
  }`;
}

/** What a run that spends money cannot show. */
function powerLines({ scripted, trials, power }: Estimate): string[] {
  if (scripted || trials === 0) return [];
  if (!power) return ["  This run gives no verdict: it needs a baseline and another variant."];
  const { scenarios, visible_gain, no_gain_scenarios: needed } = power;
  const size = `${plural(scenarios, "scenario")} × ${plural(power.trials, "trial")}`;
  if (visible_gain === null) {
    return [`  No result of ${size} can give a verdict: add scenarios.`];
  }
  const lines = [
    `  With ${size}, a gain under about ${fixed(visible_gain * 100, 0)} points ` +
    "will probably not show.",
  ];
  if (needed === null) lines.push("  With so small an eval.min_gain, a tie cannot be no-gain.");
  else if (scenarios < needed) {
    lines.push(
      `  It cannot show that the component does nothing: no-gain on a tie takes ${needed} ` +
        "scenarios or more.",
    );
  }
  return lines;
}

function costText({ cost_usd, max_cost_usd }: Estimate): string {
  const expected = cost_usd === null
    ? "no earlier result to estimate the cost from"
    : `about ${dollars(cost_usd)}`;
  return max_cost_usd === null ? expected : `${expected} (at most ${dollars(max_cost_usd)})`;
}

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
