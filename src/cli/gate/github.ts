// The report as a GitHub Actions job shows it: log, annotations and job summary.
import { type GateFinding, type GateReport, shownCheck } from "../../gate/report.ts";
import { markdownText } from "../../markdown/lines.ts";
import { markdownTable } from "../../markdown/table.ts";
import { plainText, print } from "../../ui/terminal.ts";
import { afterword, CHECK_COLUMNS, checkRow, headline, reportText, verdict } from "./text.ts";

/** Keeps the summary under GitHub's limit of 1 MiB. */
const SUMMARY = { findings: 200, cellLength: 1000 };

/** Prints the report and its annotations for GitHub Actions, and adds to the job's summary. */
export function printForGithub(report: GateReport): void {
  // The log quotes the branch, whose text must not be read as commands to the runner.
  const token = crypto.randomUUID();
  print(`::stop-commands::${token}\n${reportText(report)}\n::${token}::`);
  for (const finding of report.findings) {
    print(annotation({ ...finding, check: shownCheck(report, finding) }));
  }
  const summary = Deno.env.get("GITHUB_STEP_SUMMARY");
  if (summary) Deno.writeTextFileSync(summary, summaryOf(report), { append: true });
}

function annotation(finding: GateFinding): string {
  const { level, path, line, check, message } = finding;
  const escape = (text: string, special: RegExp): string =>
    text.replace(special, (character) => encodeURIComponent(character));
  const properties = Object.entries({ file: path, line, title: check })
    .filter(([, value]) => value).map(([key, value]) =>
      `${key}=${escape(`${value}`, /[%\r\n:,]/g)}`
    );
  const text = [message, afterword(finding)].filter(Boolean).join("\n");
  return `::${level} ${properties.join(",")}::${escape(text, /[%\r\n]/g)}`;
}

function summaryOf(report: GateReport): string {
  const refs = report.refs.flatMap((ref) => [
    markdownText(headline(ref)),
    ref.notices.map((notice) => `- ${markdownText(notice)}`).join("\n"),
    markdownTable(CHECK_COLUMNS, ref.checks.map((check) => checkRow(check).map(plainText))),
  ]);
  const errorsFirst = report.findings.toSorted((a, b) => a.level.localeCompare(b.level));
  const rows = errorsFirst.slice(0, SUMMARY.findings).map((finding) =>
    [
      finding.waiver ? "waived" : finding.level,
      shownCheck(report, finding),
      [finding.path, finding.line].filter(Boolean).join(":"),
      finding.message,
      afterword(finding) ?? "",
    ].map((cell) => plainText(cell).slice(0, SUMMARY.cellLength))
  );
  const more = report.findings.length - rows.length;
  return [
    `## stone gate: ${verdict(report)}`,
    ...refs,
    rows.length > 0 && markdownTable(["Level", "Check", "Where", "Finding", "Next"], rows),
    more > 0 && `The log has ${more} more.`,
  ].filter(Boolean).map((part) => `${part}\n\n`).join("");
}
