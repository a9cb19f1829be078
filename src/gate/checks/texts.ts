// K14 and K21: a pull request and its ticket say what they must.
import type { Profile } from "../../config/profiles.ts";
import { pullRequestSections } from "../../config/workflow.ts";
import { pathMatcher } from "../../platform/glob.ts";
import { gateData, type Outcome, type Subject } from "../check.ts";
import { lastField } from "../commits.ts";
import { fieldWord, isPlaceholder, isUnwritten, partsNamed } from "../pull_request.ts";
import type { GateFinding } from "../report.ts";

interface Ticket {
  path: string;
  text: string | undefined;
}

interface Unfilled {
  name: string;
  state: "empty" | "missing" | "not written yet";
  line?: number;
}

/** The parts for which "none" is a real answer. */
const MAY_BE_NONE = ["Decision log", "Review findings", "Personas", "Non-goals"];

/** K14: the pull request has each required section, filled in. A text that was cut only warns. */
export function evidence({ pullRequest: { body, cut } }: Subject): Outcome {
  if (body === undefined) return { skipped: "no pull request text; pass --body <file>" };
  const names = pullRequestSections().map(({ name }) => name);
  const findings = unfilledParts(body, names, names).map(({ name, state }): GateFinding => ({
    level: cut ? "warning" : "error",
    path: "",
    message: `The section "${name}" of the pull request is ${state}`,
    hint: cut
      ? "CI sees only the start of a long description: move the section up"
      : nextStep(name, state),
  }));
  return { findings };
}

function nextStep(name: string, state: Unfilled["state"]): string {
  if (state === "not written yet") return "Replace its line TODO(…)";
  if (state === "missing") return `Write it under a heading "## ${name}"`;
  return MAY_BE_NONE.includes(name)
    ? 'Fill it in, or write "None"'
    : 'Fill it in: "None" is no answer here';
}

/** K21: each ticket has the fields of the named profile, else those that all profiles ask for. */
export function ticketReady(subject: Subject): Outcome {
  const { rules: { project }, profile } = subject;
  const tickets = ticketsOf(subject);
  if (tickets.length === 0) {
    const orName = project.config.tickets.path ? ', or name it in a line "Ticket: <id>"' : "";
    return { skipped: `no ticket text; pass --ticket <file>${orName}` };
  }
  const wanted = (profile ? [profile] : project.profiles).map(readyFields)
    .reduce((a, b) => a.filter((name) => b.includes(name)));
  return { findings: tickets.flatMap((ticket) => ticketFaults(ticket, wanted)) };
}

/** The tickets that a change is for: the one given, those in the repo, or one in its text. */
export function ticketsOf({ pullRequest, rules, files, commits, changes }: Subject): Ticket[] {
  const { ticket, body } = pullRequest;
  if (ticket) return [ticket];
  const pattern = rules.project.config.tickets.path;
  if (pattern) {
    const id = fieldWord(body, "Ticket") ??
      commits.map((commit) => lastField(commit.body, "Ticket")).findLast(Boolean);
    const isTicket = pathMatcher([pattern.replace("{id}", "*")]);
    const paths = id && !isPlaceholder(id)
      ? [pattern.replace("{id}", () => id.replace(/^#/, ""))]
      : changes.filter(({ path, after }) => after && isTicket(path)).map(({ path }) => path);
    if (paths.length > 0) return paths.map((path) => ({ path, text: files.read(path) }));
  }
  const inBody = body && partsNamed(body, "Definition of Ready", []).length > 0;
  return inBody ? [{ path: "", text: body }] : [];
}

/** Each field that some profile asks of a ticket. */
export function ticketFields(): string[] {
  const { all, builds, profiles } = gateData().ticket_fields;
  return [...new Set([...all, ...builds, ...Object.values(profiles).flat()])];
}

function readyFields({ id, outputs }: Profile): string[] {
  const { all, builds, profiles } = gateData().ticket_fields;
  return [...all, ...(outputs.includes("pull-request") ? builds : []), ...profiles[id] ?? []];
}

function ticketFaults({ path, text }: Ticket, wanted: readonly string[]): GateFinding[] {
  if (text === undefined) {
    const hint = 'Commit it, or correct the line "Ticket:"';
    return [{ level: "error", path, message: "The ticket's file is not in the commit", hint }];
  }
  return unfilledParts(text, wanted, ticketFields()).map(({ name, state, line }) => ({
    level: "error",
    path,
    line: path ? line : undefined,
    message: `The ticket is not ready: "${name}" is ${state}`,
    hint: `Fill it in under a heading, or as a line "${name}: …"`,
  }));
}

function unfilledParts(
  text: string,
  wanted: readonly string[],
  known: readonly string[],
): Unfilled[] {
  return wanted.flatMap((name): Unfilled[] => {
    const parts = partsNamed(text, name, known);
    const draft = parts.find((part) => isUnwritten(part.text));
    if (draft) return [{ name, state: "not written yet", line: draft.line }];
    const filled = parts.some((part) =>
      !isPlaceholder(part.text) || (MAY_BE_NONE.includes(name) && /none|n\/a/i.test(part.text))
    );
    return filled ? [] : [{ name, state: parts[0] ? "empty" : "missing", line: parts[0]?.line }];
  });
}
