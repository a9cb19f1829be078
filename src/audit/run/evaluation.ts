// The pool and the components as one eval, so that an audit is planned and played as any other.
import { loadChecks } from "../../behaviour/checks.ts";
import type { Project } from "../../config/project.ts";
import { designOf } from "../../eval/arms.ts";
import type { Evaluation } from "../../eval/evaluation.ts";
import { withPlayedRoles } from "../../eval/roles.ts";
import { evalFiles, materialise } from "../../eval/scenarios/folder.ts";
import { hashScenarios } from "../../eval/scenarios/hashes.ts";
import type { Suite } from "../../eval/scenarios/load.ts";
import { POOL_COMPONENT } from "../../eval/scenarios/schema.ts";
import type { Session } from "../../eval/session.ts";
import { canonicalJson } from "../../platform/data.ts";
import { sha256 } from "../../platform/hash.ts";
import { variedOf } from "../design/design.ts";
import { POOL_FOLDER } from "../pool.ts";
import { SORTS_PATH } from "../sorts.ts";
import { AUDIT_RESULTS } from "../store.ts";
import type { AuditSubject } from "../subject.ts";

/** What does not depend on which components are switched. */
export type PoolEvaluation = Omit<Evaluation, "subject" | "design">;

/**
 * Every accepted check of every component is watched. The hash covers those checks and the accepted
 * scenarios, and neither the drafts nor the results and sorts that lie in the same folder.
 */
export function poolEvaluation(project: Project, suite: Suite, session: Session): PoolEvaluation {
  const folder = { path: POOL_FOLDER, shipped: false };
  const files = evalFiles(project.root, folder).filter(({ path }) => {
    const full = `${POOL_FOLDER}/${path}`;
    return full !== SORTS_PATH && !full.startsWith(`${AUDIT_RESULTS}/`);
  });
  const scenarioHashes = hashScenarios(suite.source.data, files);
  const watched = loadChecks(project.files).checks
    .filter(({ component }) => component !== POOL_COMPONENT);
  const played = suite.scenarios.map(({ id }) => scenarioHashes.get(id));
  const onDisk = { ...suite, folder: materialise(project.root, folder, session.newFolder()) };
  return {
    project,
    suite: withPlayedRoles(project, { id: POOL_COMPONENT }, onDisk),
    path: POOL_FOLDER,
    scenariosHash: sha256(canonicalJson([played, watched])),
    scenarioHashes,
    watched,
  };
}

/** Its two arms are the outer ones: every trial's set-up lies between them. */
export function auditEvaluation(pool: PoolEvaluation, subjects: AuditSubject[]): Evaluation {
  const varied = variedOf({ subjects });
  const hash = sha256(canonicalJson(varied.map(({ id, hash, sort }) => [id, hash, sort])));
  return {
    ...pool,
    subject: { id: POOL_COMPONENT, hash },
    design: designOf([
      { name: "bare", off: varied.map(({ id }) => id), replaced: {} },
      { name: "full", off: [], replaced: {} },
    ]),
  };
}
