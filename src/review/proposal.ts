import { pairsOf } from "../results/comparison.ts";
import { points, pointsRange } from "../results/numbers.ts";
import { evalCommand, measureCommand, stoneCommand } from "./commands.ts";
import { hasEval, isText, type JudgedResult, lacking, type Standing } from "./standing.ts";

export interface Proposal {
  action: "keep" | "remove" | "undecided";
  /** The evidence is enough for `--apply`. Otherwise a person has to choose. */
  settled: boolean;
  reason: string;
  /** The command that would bring better evidence. */
  next?: string;
}

/** What the evidence says to do. It removes only on current, clear results from every model. */
export function propose(standing: Standing): Proposal {
  const { entry } = standing.state;
  if (!hasEval(entry)) {
    return keep(
      entry.kind === "check"
        ? "A check is its own test: judge it by its false alarms and its run time"
        : "It has no eval, so no result can speak against it",
    );
  }
  const current = standing.models.flatMap(({ finding }) => finding?.stale ? [] : finding ?? []);
  const helping = current.filter(({ report }) => report.verdict === "helps");
  if (helping.length > 0) {
    const others = current.filter((finding) => !helping.includes(finding));
    const split = others.length > 0 ? `, though not on every model: ${verdictsOf(others)}` : "";
    const open = lacking(standing).map(({ target }) => target.model).join(" or ");
    const rest = open && `; there is no current result on ${open}`;
    const kept = keep(`It helps on ${helping.map(effectOn).join(" and ")}${split}${rest}`);
    return helping.every(({ report }) => report.uncalibrated) ? uncalibrated(entry.id, kept) : kept;
  }
  const isComplete = current.length > 0 && current.length === standing.models.length;
  const fromModels = isComplete ? judgeModels(entry.id, current) : undefined;
  if (fromModels?.settled) return fromModels;
  return scriptedKeep(standing) ?? fromModels ?? lackOfEvidence(standing);
}

function judgeModels(id: string, findings: readonly JudgedResult[]): Proposal {
  const reports = findings.map(({ report }) => report);
  const all = reports.flatMap(({ comparisons }) => comparisons);
  const summary = `The verdict is ${verdictsOf(findings)}`;
  const next = evalCommand(id, reports);
  if (all.some(({ too_easy, too_hard }) => too_easy || too_hard)) {
    const kind = all.some(({ too_easy }) => too_easy) ? "easy" : "hard";
    const action = all.every(({ adds_cost }) => adds_cost) ? "remove" : "undecided";
    const reason = `${summary}, and the scenarios are too ${kind} to tell`;
    return { action, settled: false, reason, next: stoneCommand("eval", "mine", id) };
  }
  const open = all.filter(({ verdict }) => verdict !== "harms" && verdict !== "no-gain");
  if (open.length > 0) {
    return open.every(({ adds_cost }) => adds_cost)
      ? { action: "remove", settled: false, reason: `${summary}, and it adds cost`, next }
      : { action: "undecided", settled: false, reason: summary, next };
  }
  const removal: Proposal = { action: "remove", settled: true, reason: summary };
  return reports.some((report) => report.uncalibrated) ? uncalibrated(id, removal) : removal;
}

/** A judge that no person has confirmed settles nothing, either way. */
function uncalibrated(id: string, { action, reason }: Proposal): Proposal {
  return {
    action,
    settled: false,
    reason: `${reason}, by a model judge that is not calibrated`,
    next: stoneCommand("eval", "calibrate", id),
  };
}

/** A script does the same each time, so one scenario that only the component passes is proof. */
export function scriptedKeep({ state, scripted }: Standing): Proposal | undefined {
  if (!scripted || scripted.stale || isText(state.entry)) return undefined;
  const { variant, baseline } = scripted.report.comparisons[0];
  const gains = pairsOf(scripted.result.measurement.cells, variant, baseline)
    .map(([own, base]) => own.outcome / own.trials - base.outcome / base.trials);
  const better = gains.filter((gain) => gain > 0).length;
  if (better === 0 || gains.some((gain) => gain < 0)) return undefined;
  return keep(
    `With a scripted agent it improves the outcome in ${better} of ${gains.length} scenarios, ` +
      "and worsens none",
  );
}

function lackOfEvidence(standing: Standing): Proposal {
  const { state: { entry, scenarios }, elsewhere, scripted } = standing;
  const reasons = [
    ...lacking(standing).map(({ target, finding }) =>
      finding ? staleText(finding) : `there is no result on ${target.model}`
    ),
    ...(elsewhere ? [staleText(elsewhere)] : []),
    ...(scripted ? [scriptedText(scripted, isText(entry))] : []),
  ];
  const reason = scenarios
    ? reasons.join("; ") || "there is no result"
    : "its eval has no scenario";
  return {
    action: "undecided",
    settled: false,
    reason: reason[0].toUpperCase() + reason.slice(1),
    next: measureCommand(standing.state, lacking(standing).map(({ target }) => target)),
  };
}

function scriptedText({ stale }: JudgedResult, text: boolean): string {
  if (text) return "a scripted result says nothing about text that only a model can read";
  return stale
    ? `the scripted result is stale: ${stale}`
    : "the scripted result shows no clear gain, and never removes anything";
}

function staleText({ report, stale }: JudgedResult): string {
  return `the result on ${report.model} is stale: ${stale}`;
}

function effectOn({ report }: JudgedResult): string {
  const { model, effect, interval } = report;
  return `${model} (${points(effect)} points, ${pointsRange(interval)})`;
}

function verdictsOf(findings: readonly JudgedResult[]): string {
  return findings.map((finding) => `${finding.report.verdict} on ${effectOn(finding)}`).join(
    " and ",
  );
}

function keep(reason: string): Proposal {
  return { action: "keep", settled: true, reason };
}
