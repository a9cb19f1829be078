import { brief } from "../../eval/_text.ts";
import { checkText } from "../../eval/validate.ts";
import { paint } from "../../platform/terminal.ts";
import { dollars, fixed } from "../../results/numbers.ts";
import { isHarnessError, passes, type Row } from "../../results/row.ts";

export function trialLine(row: Row): string {
  const { scenario, variant, trial, usage: { seconds, cost_usd, workspace }, checks, error } = row;
  const state = isHarnessError(row)
    ? paint("yellow", "error")
    : passes(row, "outcome")
    ? paint("green", "pass ")
    : paint("red", "fail ");
  const spent = `${fixed(seconds, 1)} s${cost_usd === undefined ? "" : `, ${dollars(cost_usd)}`}`;
  const failed = checks.find(({ pass, kind }) => !pass && kind === "outcome") ??
    checks.find(({ pass }) => !pass);
  const cause = error ||
    (failed && `${failed.kind === "contract" ? "contract: " : ""}${checkText(failed)}`);
  return [
    `${state} ${brief(scenario)} ${brief(variant)} #${trial} (${spent})`,
    cause && paint("dim", brief(cause, 160)),
    workspace,
  ].filter(Boolean).join("  ");
}
