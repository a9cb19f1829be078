// Works out what an audit will play, new or resumed, and refuses what cannot decide anything.
import type { Project } from "../../config/project.ts";
import { agentFor, chooseTargets } from "../../eval/agents/targets.ts";
import { continuedRecord, newRecord, settingsOf } from "../../eval/run/prepare.ts";
import type { RunRecord, StoredRun } from "../../eval/run/record.ts";
import type { Session } from "../../eval/session.ts";
import { readManifest } from "../../manifest/manifest.ts";
import { canonicalJson } from "../../platform/data.ts";
import { StoneError } from "../../platform/errors.ts";
import { sha256 } from "../../platform/hash.ts";
import { plural } from "../../platform/text.ts";
import { nextStep } from "../design/course.ts";
import { type AuditSize, sizeAudit } from "../design/size.ts";
import { loadPool, type Pool, POOL_PATH } from "../pool.ts";
import type { TrialPrice } from "../price.ts";
import { strayNames } from "../stray_names.ts";
import type { AuditSubject } from "../subject.ts";
import { auditSubjects } from "../subjects.ts";
import { priceOf, refuseSmallBudget, trialsFor } from "./cost.ts";
import { poolEvaluation } from "./evaluation.ts";
import { type Layout, layOut } from "./layout.ts";
import type { AuditObserver, AuditRequest } from "./request.ts";
import { shardCount } from "./shard.ts";
import { auditRuns, partsOf, refuseChangedAudit, runToResume } from "./stored.ts";

export interface PreparedAudit extends Omit<Layout, "cells"> {
  record: RunRecord;
  price: TrialPrice;
  /** The folder that it goes on in, if it has one. */
  own: StoredRun | undefined;
  /** Every run whose trials count, the own one too. Empty for a new audit. */
  parts: StoredRun[];
}

export async function prepareAudit(
  project: Project,
  request: AuditRequest,
  session: Session,
  observer: AuditObserver,
): Promise<PreparedAudit> {
  const stored = auditRuns(project.root);
  const resumed = request.resume ? runToResume(stored, request) : undefined;
  const pool = requirePool(project);
  const evaluation = poolEvaluation(project, pool.suite, session);
  observer.warnings?.([...evaluation.suite.warnings, ...strayNames(project)]);
  const { harness, model } = resumed?.record ?? targetOf(project, pool, request);
  const subjects = requireSubjects(project, harness);
  const price = priceOf(project, { harness, model }, subjects, stored);
  const quick = resumed?.record.audit?.quick ?? request.quick ?? false;
  // Shards agree on it with no word between them.
  const seed = parseInt(evaluation.scenariosHash.slice(0, 7), 16);
  const sized = (subjects: AuditSubject[], affordable?: number): AuditSize =>
    sizeAudit({ subjects, pool: pool.entries, quick, seed, affordable });
  const affordable = resumed
    ? resumed.record.audit!.affordable
    : affordableTrials(project, request, price, sized(subjects));
  const told = new Set<string>();
  const notice = (text: string): void => {
    if (!told.has(text)) observer.notice?.(text);
    told.add(text);
  };
  const { cells, ...layout } = await layOut(subjects, {
    pool: evaluation,
    selection: {
      dry_run: request.dry_run,
      sandbox: request.sandbox ?? resumed?.record.settings.sandbox,
      harnesses: [harness],
      models: [`${harness}:${model}`],
    },
    sizeOf: (subjects) => sized(subjects, affordable),
    session,
    notice,
  });
  layout.notes.forEach(notice);

  const parts = resumed ? partsOf(stored, resumed, request.shard) : [];
  const own = parts.find(({ record }) => record.settings.shard === request.shard);
  const settings = settingsOf(layout.plan, request, own ?? (resumed && withoutShare(resumed)));
  const plan = sha256(canonicalJson(nextStep(layout.size.design, [])?.planned));
  const now = {
    ...newRecord(layout.plan, settings, cells, Date.now()),
    audit: { quick, affordable, plan, shards: {} },
  };
  if (resumed) refuseChangedAudit(resumed, now);
  const record = own ? continuedRecord(own, now, observer) : now;
  return { ...layout, record, price, own, parts };
}

/** The settings of another part of the audit, without those that were for that part alone. */
function withoutShare({ record }: StoredRun): Pick<StoredRun, "record"> {
  const { budget: _, budget_trials: _trials, budget_tokens: _tokens, shard: _shard, ...settings } =
    record.settings;
  return { record: { ...record, settings } };
}

/**
 * The number of trials to which a new audit is cut down; undefined for its full size. Shards are
 * never cut down, since each would have to cut alike. Throws for a budget that is clearly too small.
 */
function affordableTrials(
  { config }: Project,
  { budget, budget_trials = config.eval.budget_trials ?? Infinity, shard }: AuditRequest,
  price: TrialPrice,
  { design: { quick }, trials, needed, refusal }: AuditSize,
): number | undefined {
  if (refusal) return undefined;
  const usual = Math.ceil(trials.usual / shardCount(shard));
  refuseSmallBudget(budget, price, { needed: shard ? usual : needed, usual, quick });
  const paid = trialsFor(budget, price.usd);
  // What only a guess calls too small is left to the first trials to settle.
  const affordable = Math.min(paid < needed ? Infinity : paid, budget_trials);
  return shard || affordable >= trials.most ? undefined : affordable;
}

function requirePool({ root }: Project): Pool {
  const pool = loadPool(root);
  if (pool && pool.entries.length > 0) return pool;
  if (readManifest(root).components.length === 0) throw untrackedError();
  const drafts = pool?.suite.drafts.length ?? 0;
  throw new StoneError(`Cannot run an audit: there is no scenario to play in ${POOL_PATH}`, {
    hint: drafts > 0
      ? `Read the ${plural(drafts, "draft")} in it with \`stone audit --accept\``
      : "Run `stone audit --draft` to have your model write some, or `stone eval mine audit`",
  });
}

function requireSubjects(project: Project, harness: string): AuditSubject[] {
  const subjects = auditSubjects(project, harness);
  if (subjects.length > 0) return subjects;
  throw untrackedError();
}

function untrackedError(): StoneError {
  return new StoneError("Cannot run an audit: stone tracks no component in this repo", {
    hint: "Run `stone adopt --yes`, which changes none of your files",
  });
}

/** An audit has one harness and one model: by default the repo's first. */
function targetOf(
  project: Project,
  { suite }: Pool,
  request: AuditRequest,
): { harness: string; model: string } {
  const [target] = chooseTargets(project, suite.scenarios.map(({ role }) => role), request);
  // It refuses a target that has no model.
  agentFor(project, target, undefined, !request.dry_run);
  return { harness: target.harness, model: target.model! };
}
