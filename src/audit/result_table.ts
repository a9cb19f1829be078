// An audit's result as Markdown, for people who read the repo. Nothing reads it back.
import { codeSpan } from "../markdown/code_span.ts";
import { markdownText } from "../markdown/lines.ts";
import { markdownTable } from "../markdown/table.ts";
import { plural } from "../platform/text.ts";
import { dollars, fixed, NO_VALUE, pointsRange, share } from "../results/numbers.ts";
import type { AuditResult, SetupComparison, Share } from "./result.ts";

export function resultTable(result: AuditResult): string {
  const { harness, model, date, trials, scenarios, spent_usd, components, limits } = result;
  return [
    result.quick ? "# Quick audit" : "# Audit",
    `Harness: ${codeSpan(harness)}. Model: ${codeSpan(model)}. Date: ${date.slice(0, 10)}.\n` +
    `${plural(trials, "trial")} on ${plural(scenarios, "scenario")}, for ${dollars(spent_usd)}.`,
    result.scripted && "The agent was scripted, so this says nothing about any model.",
    markdownTable(
      ["Component", "Decision", "Tokens", "Followed with it", "Without it", "Why"],
      components.map(({ id, decision, tokens, adherence, reason }) => [
        id,
        decision,
        fixed(tokens, 0),
        shareText(adherence?.with),
        shareText(adherence?.without),
        reason,
      ]),
    ),
    ...result.comparisons.map((comparison) => comparisonTable(comparison, result.quick)),
    limits.length > 0 &&
    `## Not shown\n\n${limits.map((limit) => `- ${markdownText(limit)}`).join("\n")}`,
  ].filter(Boolean).join("\n\n") + "\n";
}

/** A rate with its count, or a dash where nothing was seen. */
export function shareText(side: Share | undefined): string {
  return side ? share(side.good, side.trials) : NO_VALUE;
}

function comparisonTable(comparison: SetupComparison, quick: boolean): string {
  const { off, trials, pass, tokens, cost_usd, accepted } = comparison;
  const sides = [["Full", "with"], [quick ? "Bare" : "Pruned", "without"]] as const;
  return [
    `## With and without ${plural(off.length, "component")}`,
    markdownTable(
      ["Set-up", "Tasks passed", "Tokens a trial", "Cost a trial"],
      sides.map((
        [name, side],
      ) => [name, shareText(pass?.[side]), fixed(tokens?.[side], 0), dollars(cost_usd?.[side])]),
    ),
    [
      `${plural(trials, "trial")}.`,
      pass && `Tasks passed, with minus without: ${pointsRange(pass.interval)} points.`,
      !quick && `The pruned set-up was ${accepted ? "" : "not "}confirmed.`,
    ].filter(Boolean).join(" "),
  ].join("\n\n");
}
