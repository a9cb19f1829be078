// The harness and model that a suggested audit would run on.
import { type Project, roleModels } from "../../config/project.ts";
import { launchFacts } from "../../eval/agents/launch_facts.ts";
import { loadLaunchConfig } from "../../harness/launch/config.ts";
import { findProgram } from "../../platform/programs.ts";

export interface Target {
  harness: string;
  /** Undefined where neither the repo nor its sessions name one. */
  model: string | undefined;
  /** What a command must be told, since its defaults would choose otherwise. */
  flags: string[];
  /** Whether the harness reports a cost, so that a budget can be kept. */
  metered: boolean;
  /** Its program, if that is not on PATH. */
  missing?: string;
  setupTokens: number;
}

interface Use {
  harness: string;
  sessions: number;
  session_tokens: number;
}

/**
 * Of the harnesses that stone can start and that load something, the repo's own come first, then
 * those that are installed, then those with more sessions. `seen` are the sessions' models.
 */
export function auditTarget(
  project: Project,
  uses: readonly Use[],
  seen: readonly string[],
): Target {
  const { files, config } = project;
  const ranked = uses.flatMap((use) => {
    const program = loadLaunchConfig(files, use.harness)?.run.with[0];
    const place = config.harness.indexOf(use.harness);
    const missing = program && !findProgram(program) ? program : undefined;
    return program ? [{ ...use, place, missing }] : [];
  }).sort((a, b) =>
    Number(b.session_tokens > 0) - Number(a.session_tokens > 0) ||
    Number(b.place >= 0) - Number(a.place >= 0) ||
    Number(!b.missing) - Number(!a.missing) || b.sessions - a.sessions || a.place - b.place
  );
  const { harness, sessions, missing, session_tokens: setupTokens } = ranked[0];
  const [own] = roleModels(project, harness, "implementer");
  const isOnlyOne = uses.every((use) => use.harness === harness || use.sessions === 0);
  const model = own ??
    (sessions > 0 && isOnlyOne ? seen.find((name) => name !== "unknown") : undefined);
  return {
    harness,
    model,
    flags: [
      ...harness === config.harness[0] ? [] : ["--harness", harness],
      ...own ? [] : ["--model", model ?? "MODEL"],
    ],
    metered: launchFacts(project, harness, model ?? "").metered,
    missing,
    setupTokens,
  };
}
