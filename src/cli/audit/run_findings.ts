// An audit's findings for the terminal: the saving, then each decision with its reason.
import type {
  AuditDecision,
  AuditedComponent,
  AuditResult,
  SetupComparison,
} from "../../audit/result.ts";
import { shareText } from "../../audit/result_table.ts";
import { groupBy } from "../../platform/data.ts";
import { plural } from "../../platform/text.ts";
import { sum } from "../../results/measurement.ts";
import { dollars, grouped, NO_VALUE, pointsRange, signed } from "../../results/numbers.ts";
import { paint, table } from "../../ui/terminal.ts";

const HEADINGS: [AuditDecision, string][] = [
  ["remove", "Remove"],
  ["keep", "Keep"],
  ["undecided", "Undecided, so they stay"],
];

export function findingsText(result: AuditResult): string {
  const { components, comparisons, quick, confirmed } = result;
  const last = comparisons.at(-1);
  return [
    paint("bold", (result.scripted ? "Scripted: " : "") + headline(result)),
    last && (quick || confirmed) && comparisonText(last, quick ? "With none" : "Pruned"),
    ...quick
      ? [rulesText(components)]
      : HEADINGS.map(([decision, heading]) =>
        decisionsText(heading, components.filter((one) => one.decision === decision))
      ),
    exemptText(components.filter(({ decision }) => decision === "exempt")),
  ].filter(Boolean).join("\n\n");
}

function tokensOf(components: readonly AuditedComponent[]): number {
  return sum(components.map(({ tokens }) => tokens));
}

function headline({ components, quick }: AuditResult): string {
  const judged = components.filter(({ decision }) => decision !== "exempt");
  const count = plural(judged.length, "component");
  if (quick) {
    return `Every session loads about ${grouped(tokensOf(judged))} tokens for the ${count} ` +
      "that this audit switched off. A quick audit removes nothing.";
  }
  const removed = judged.filter(({ decision }) => decision === "remove");
  if (removed.length === 0) return `This audit removes none of the ${count} that it judged.`;
  return `You can remove ${removed.length} of ${count}, which saves about ` +
    `${grouped(tokensOf(removed))} of the ${grouped(tokensOf(components))} tokens that ` +
    "your set-up adds to every session.";
}

/** The change is from the full set-up to the other. */
function comparisonText(
  { trials, pass, tokens, cost_usd }: SetupComparison,
  other: string,
): string {
  const change = (means: { with: number; without: number }): string =>
    means.with > 0 ? `${signed(100 * (means.without / means.with - 1), 0)}%` : NO_VALUE;
  const rows = [
    pass && [
      "Tasks passed",
      shareText(pass.with),
      shareText(pass.without),
      `${pointsRange([-pass.interval[1], -pass.interval[0]])} points`,
    ],
    tokens && ["Tokens a trial", grouped(tokens.with), grouped(tokens.without), change(tokens)],
    cost_usd && cost_usd.with > 0 &&
    ["Cost a trial", dollars(cost_usd.with), dollars(cost_usd.without), change(cost_usd)],
  ].filter((row) => Array.isArray(row));
  if (rows.length === 0) return "";
  return table([`In ${plural(trials, "trial")}`, "Full set-up", other, "Change"], rows, [1, 2, 3]);
}

function decisionsText(heading: string, components: readonly AuditedComponent[]): string {
  if (components.length === 0) return "";
  return [
    paint("bold", `${heading} (${components.length})`),
    ...[...components].sort((a, b) => b.tokens - a.tokens).map(({ id, tokens, reason }) =>
      `  ${id} ${paint("dim", `(${grouped(tokens)} tokens)`)}\n    ${reason}`
    ),
  ].join("\n");
}

/** A row for each check, and what the counts suggest for its rule. */
function rulesText(components: readonly AuditedComponent[]): string {
  const judged = components.filter(({ decision }) => decision !== "exempt");
  const rows = judged.flatMap(({ id, checks, adherence_by_check = {} }) =>
    checks.map((check, index) => {
      const seen = adherence_by_check[check];
      return [index === 0 ? id : "", check, shareText(seen?.with), shareText(seen?.without)];
    })
  );
  return [
    rows.length > 0 && table(["Rule", "Check", "Followed with", "Without"], rows, [2, 3]),
    decisionsText("Needed", judged.filter(({ decision }) => decision === "keep")),
    decisionsText(
      "For a full audit to settle",
      judged.filter(({ decision }) => decision !== "keep"),
    ),
  ].filter(Boolean).join("\n\n");
}

function exemptText(components: readonly AuditedComponent[]): string {
  if (components.length === 0) return "";
  return [
    paint("bold", `Exempt (${components.length})`),
    ...[...groupBy(components, ({ reason }) => reason)].map(([reason, alike]) =>
      `  ${alike.map(({ id }) => id).join(", ")}\n    ${reason}`
    ),
  ].join("\n");
}
