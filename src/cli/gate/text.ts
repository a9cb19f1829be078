import {
  type CheckResult,
  type GateFinding,
  type GateReport,
  shownCheck,
  type Status,
  type Waived,
} from "../../gate/report.ts";
import { shortId } from "../../git/refs.ts";
import { formatProblem } from "../../platform/errors.ts";
import { plural, slugify } from "../../platform/text.ts";
import { paint, table } from "../../ui/terminal.ts";

export const CHECK_COLUMNS = ["Check", "Result", "Time", "Detail"];

const COLOURS = {
  passed: "green",
  failed: "red",
  warned: "yellow",
  waived: "yellow",
  skipped: "dim",
} as const;

export function reportText(report: GateReport): string {
  const refs = report.refs.flatMap((ref) => [
    [paint("bold", headline(ref)), ...ref.notices.map(noticeText)].join("\n"),
    ref.checks.length > 0 ? table(CHECK_COLUMNS, ref.checks.map(paintedRow), [2]) : "",
    report.findings.filter((finding) => finding.ref === ref.ref).map((finding) =>
      findingText({ ...finding, check: shownCheck(report, finding) })
    ).join("\n"),
  ]);
  const end = [...report.notices.map(noticeText), `stone gate: ${verdict(report)}.`].join("\n");
  return [...refs, end].filter(Boolean).join("\n\n");
}

export function headline({ ref, head, base, commits }: GateReport["refs"][number]): string {
  const since = base === null ? "" : ` since ${base}`;
  return `${ref} at ${shortId(head)}: ${plural(commits, "commit")}${since}`;
}

export function verdict({ ok, refs }: GateReport): string {
  const checks = refs.flatMap((ref) => ref.checks);
  if (checks.length === 0) return "no check to run";
  const counts = (Object.keys(COLOURS) as Status[]).flatMap((status) => {
    const count = checks.filter((check) => check.status === status).length;
    return count > 0 ? [`${count} ${status}`] : [];
  });
  return `${ok ? "ok" : "not ok"}, ${counts.join(", ")}`;
}

/** What follows a finding: its waiver, or else its next step. */
export function afterword({ waiver, hint }: GateFinding): string | undefined {
  return waiver ? waiverText(waiver) : hint;
}

export function checkRow({ label, status, seconds, note, title }: CheckResult): string[] {
  const time = status === "skipped" ? "" : `${seconds.toFixed(1)} s`;
  return [
    label,
    status,
    time,
    [slugify(title) !== label && title.replace(/\.$/, ""), note].filter(Boolean).join(": ").replace(
      /\s+/g,
      " ",
    ),
  ];
}

function paintedRow(check: CheckResult): string[] {
  return checkRow(check).with(1, paint(COLOURS[check.status], check.status));
}

function findingText(finding: GateFinding): string {
  const line = formatProblem(finding).replaceAll("\n", " ");
  const below = [finding.output?.replace(/^/gm, "| "), afterword(finding)];
  return [
    paint(finding.level === "error" ? "red" : "yellow", line),
    ...below.flatMap((text) => text ? [text.replace(/^/gm, "  ")] : []),
  ].join("\n");
}

function waiverText({ source, reason, owner, until }: Waived): string {
  const terms = [owner && ` by ${owner}`, until && ` until ${until}`].filter(Boolean).join("");
  return `Waived in the ${source.replace("-", " ")}${terms}: ${reason}`;
}

function noticeText(notice: string): string {
  return `notice: ${notice}`;
}
