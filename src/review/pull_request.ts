import { join } from "node:path";
import { HOME, ignoredFolder } from "../core/layout.ts";
import type { Entry } from "../manifest/manifest.ts";
import type { ReviewRecord } from "../manifest/reviews.ts";
import { markdownText } from "../markdown/lines.ts";
import { markdownTable } from "../markdown/table.ts";
import { writeAtomic } from "../platform/files.ts";
import { NO_VALUE, points } from "../results/numbers.ts";
import { SCRIPTED } from "../results/row.ts";
import { fileStem } from "./archive.ts";
import { stoneCommand } from "./commands.ts";
import { type AssumedPersona, historyText, personasText } from "./dossier.ts";
import { BEHAVIOUR_HOOK } from "./enforced_file.ts";

const FOLDER = "reviews";

interface Review {
  entry: Entry;
  record: ReviewRecord;
}

/** Writes the text of the pull request for one review or several, and returns its path. */
export function writePullRequest(
  root: string,
  reviews: readonly Review[],
  personas: readonly AssumedPersona[],
): string {
  const [{ entry, record }, ...others] = reviews;
  const more = others.length > 0 ? `-and-${others.length}-more` : "";
  const stem = `${record.date}-${fileStem(entry.id)}-${record.decision}${more}`;
  return writeReviewText(root, stem, pullRequestText(reviews, personas));
}

/** Writes `<stem>.md` where git ignores it, and returns its path. */
export function writeReviewText(root: string, stem: string, text: string): string {
  writeAtomic(join(ignoredFolder(root, FOLDER), `${stem}.md`), text);
  return `${HOME}/${FOLDER}/${stem}.md`;
}

/** It has the four sections that the gate asks of every pull request. */
function pullRequestText(reviews: readonly Review[], personas: readonly AssumedPersona[]): string {
  const isOne = reviews.length === 1;
  const each = (textOf: (review: Review) => string): string[] =>
    reviews.map((review) =>
      isOne ? textOf(review) : `### ${markdownText(review.entry.id)}\n\n${textOf(review)}`
    );
  const [{ entry, record: { decision } }] = reviews;
  const verb = reviews.every(({ record }) => record.decision === decision) ? decision : "review";
  const what = isOne ? markdownText(entry.id) : `${reviews.length} components`;
  return [
    `# ${verb[0].toUpperCase()}${verb.slice(1)} ${what}`,
    isOne && markdownText(entry.purpose ?? ""),
    "## Evidence",
    ...each(({ record }) => evidenceText(record)),
    "## Decision log",
    ...each(logText),
    "## Review findings",
    ...each(findingsText),
    personas.length > 0 && markdownText(personasText(personas)),
    "## Confidence",
    ...each(({ record }) => confidenceText(record)),
  ].filter(Boolean).join("\n\n") + "\n";
}

function logText({ entry, record }: Review): string {
  const { decision, date, by = "", reason, replaced_by: check } = record;
  const id = markdownText(entry.id);
  const isGone = decision === "remove" || decision === "replace";
  const log = [
    `${markdownText(by)} decided on ${date} to ${decision} ${id}.`,
    reason && `Reason: ${markdownText(reason)}`,
    check === BEHAVIOUR_HOOK
      ? "The hook enforces its behaviour checks, and shows its text to an agent that would break one."
      : check && `The check ${markdownText(check)} takes its place in the gate.`,
    isGone
      ? `To undo it: ${markdownText(stoneCommand("review", entry.id, "--restore"))}`
      : `The next review is due on ${entry.review_by}.`,
  ];
  return log.filter(Boolean).map((line) => `- ${line}`).join("\n");
}

function findingsText({ entry, record }: Review): string {
  return entry.why_not_a_check && record.decision !== "replace"
    ? `Why it is not a check: ${markdownText(entry.why_not_a_check)}`
    : "No finding beyond the evidence above.";
}

function evidenceText({ evidence, history }: ReviewRecord): string {
  if (history) return `${historyText(history)}, in the reviewer's clone.`;
  if (evidence.length === 0) return "No eval result was used.";
  return markdownTable(
    [
      "Harness",
      "Model",
      "Verdict",
      "Effect, points",
      "95% interval",
      "Timeouts and errors",
      "Results",
    ],
    evidence.map((
      {
        harness = "",
        model = "",
        verdict,
        effect,
        interval,
        result = "",
        pooled = [result],
        lost = "none recorded",
        stale,
      },
    ) => [
      harness,
      model,
      `${verdict}${stale ? ` (stale: ${stale})` : ""}`,
      points(effect ?? null),
      interval?.map(points).join(" to ") ?? NO_VALUE,
      lost,
      pooled.join(", "),
    ]),
  );
}

function confidenceText({ basis, evidence }: ReviewRecord): string {
  if (basis !== "result") return "This is a person's judgment: no eval result settles it.";
  return evidence.some(({ harness, stale }) => harness !== SCRIPTED && !stale)
    ? "It rests on the results above, which hold for these scenarios and models."
    : "It rests on a scripted agent, which shows that the component works and measures no model.";
}
