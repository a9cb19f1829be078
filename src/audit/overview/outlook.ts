// How far a repo has come with its audit, and what the steps from there are.
import type { Project } from "../../config/project.ts";
import { KINDS } from "../../core/kinds.ts";
import { isUnloaded } from "../../manifest/costs.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { type Problem, problemsOf } from "../../platform/errors.ts";
import type { UsageReport } from "../../usage/report.ts";
import { unauditedModels } from "../due.ts";
import { loadPool, POOL_PATH } from "../pool.ts";
import type { AuditDecision } from "../result.ts";
import { readSorts } from "../sorts.ts";
import { changedSince, lastFullAudit, openDecisions } from "../standing.ts";
import { readAudits, type StoredAudit } from "../store.ts";
import { type SubjectInFull, subjectsInFull } from "../subjects.ts";
import type { Priced } from "./holdings.ts";
import { type Stage, type Step, stepsFrom } from "./steps.ts";
import { auditTarget } from "./target.ts";

export interface Outlook {
  /** The newest audit by a model. */
  last_audit: LastAudit | null;
  /** What a run would judge and leave alone. Null until the components are tracked. */
  subjects: { judged: string[]; exempt: { id: string; cause: string; why: string }[] } | null;
  /** The next step, then those after it. Empty if there is nothing to do. */
  steps: Step[];
}

export interface LastAudit {
  path: string;
  date: string;
  model: string;
  quick: boolean;
  confirmed: boolean;
  decisions: Record<AuditDecision, number>;
  /** The components that have changed since. */
  changed: string[];
}

interface Facts {
  project: Project;
  manifest: Manifest;
  components: readonly Priced[];
  harnesses: readonly { harness: string; sessions: number; session_tokens: number }[];
  report: UsageReport;
}

/** A faulty file of the audit's is a warning, and leaves no step until it is mended. */
export function outlookOf(facts: Facts, warnings: Problem[]): Outlook {
  try {
    return soundOutlook(facts, warnings);
  } catch (error) {
    const problems = problemsOf(error, POOL_PATH);
    warnings.push(...problems.map((problem): Problem => ({ ...problem, level: "warning" })));
    const purpose = `Look again, once you have mended ${problems[0].path}`;
    const step: Step = { stage: "mend", command: "stone audit", purpose, usd: 0 };
    return { last_audit: null, subjects: null, steps: [step] };
  }
}

function soundOutlook(facts: Facts, warnings: Problem[]): Outlook {
  const { project, manifest, components, harnesses, report } = facts;
  const texts = components.filter((one) => KINDS[one.kind].context && !isUnloaded(one));
  if (texts.length === 0) return { last_audit: null, subjects: null, steps: [] };
  const target = auditTarget(project, harnesses, report.models.map(({ model }) => model));
  if (!texts.some(({ tracked }) => tracked)) {
    const steps = stepsFrom("adopt", project, target, texts.length);
    return { last_audit: null, subjects: null, steps };
  }
  const subjects = subjectsInFull(project, target.harness);
  const audits = readAudits(project.root, warnings).filter(({ result }) => !result.scripted);
  const hashes = new Map(subjects.map(({ subject: { id, hash } }) => [id, hash]));
  const stage = stageOf(facts, subjects, audits);
  const last = lastFullAudit(audits) ?? audits.at(-1);
  return {
    last_audit: last ? summaryOf(last, changedSince(last, manifest, hashes)) : null,
    subjects: {
      judged: subjects.filter(({ exemption }) => !exemption).map(({ subject }) => subject.id),
      exempt: subjects.flatMap(({ exemption: cause, subject: { id, exempt: why = "" } }) =>
        cause ? [{ id, cause, why }] : []
      ),
    },
    steps: stage
      ? stepsFrom(stage, project, target, subjects.filter(({ sortable }) => sortable).length)
      : [],
  };
}

function stageOf(
  { project, manifest }: Facts,
  subjects: readonly SubjectInFull[],
  audits: readonly StoredAudit[],
): Stage | undefined {
  const full = lastFullAudit(audits);
  const hashes = new Map(subjects.map(({ subject: { id, hash } }) => [id, hash]));
  if (full && changedSince(full, manifest, hashes).length === 0) {
    if (full.result.confirmed && openDecisions(full, manifest).length > 0) return "apply";
    if (unauditedModels(project, manifest, audits).length === 0) return undefined;
  }
  if (!subjects.some(({ sortable }) => sortable)) return undefined;
  const pool = loadPool(project.root);
  const sorts = [...readSorts(project.files).values()];
  if (pool?.suite.drafts.length || sorts.some(({ draft }) => draft)) return "accept";
  if (!pool?.entries.length || subjects.every(({ exemption }) => exemption)) return "draft";
  return audits.length > 0 ? "run" : "quick";
}

function summaryOf({ path, result }: StoredAudit, changed: string[]): LastAudit {
  const { date, model, quick, confirmed, components } = result;
  const decisions = { keep: 0, remove: 0, undecided: 0, exempt: 0 };
  for (const { decision } of components) decisions[decision]++;
  return { path, date: date.slice(0, 10), model, quick, confirmed, decisions, changed };
}
