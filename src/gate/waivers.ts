// A waiver lets a finding pass. It needs a reason, and the finding is still shown.
import { checkName, codeNamed } from "../core/check_names.ts";
import { today } from "../platform/clock.ts";
import { pathMatcher, patternFault } from "../platform/glob.ts";
import { agentMark } from "./authorship.ts";
import type { Subject } from "./check.ts";
import { isPlaceholder, sectionsOf } from "./pull_request.ts";
import type { GateFinding, Waived } from "./report.ts";
import { knownCodes } from "./selection.ts";

export interface Waivers {
  find(name: string, finding: GateFinding): Waived | undefined;
  /** Why some that were written do not count. */
  notices: string[];
}

interface Waiver extends Waived {
  name: string;
  covers(finding: GateFinding): boolean;
}

/** The principle and the gate that one check stands for. */
const OTHER_NAMES: Record<string, string> = { p10: "K7", g1: "K21" };
/** The checks whose findings call for judgment. The author of a change can waive no other. */
const BY_AUTHOR = ["K6", "K7", "K22", "weakened-tests"];

/** True if a heading in the pull request would let this finding pass, whoever made the commits. */
export function authorCanWaive({ level, check = "" }: GateFinding): boolean {
  return level === "error" && check !== "K6" && BY_AUTHOR.includes(check);
}

/** The waivers of the base's config and profile, and then those of the pull request. */
export function readWaivers(subject: Subject): Waivers {
  const notices: string[] = [];
  const all = [...configWaivers(subject, notices), ...bodyWaivers(subject, notices)];
  return {
    notices,
    find(name, finding): Waived | undefined {
      const found = all.find((waiver) => waiver.name === name && waiver.covers(finding));
      if (!found) return undefined;
      return { reason: found.reason, source: found.source, owner: found.owner, until: found.until };
    },
  };
}

function configWaivers({ rules, profile, candidate }: Subject, notices: string[]): Waiver[] {
  const written = [...rules.project.config.waivers, ...profile?.waivers ?? []];
  return written.flatMap(({ gate, scope = "", reason, owner, until }): Waiver[] => {
    const name = codeOf(gate, rules);
    if (until && until < today()) {
      notices.push(`The config's waiver of ${checkName(name)} ended on ${until}`);
      return [];
    }
    const branches = /^branch:\s*(.+)/.exec(scope)?.[1];
    const matches = pathMatcher(patternFault(branches ?? scope) ? [] : [branches ?? scope]);
    const whole = /^(?:all|repo|\*|)$/i.test(scope.trim()) || scope === profile?.id;
    const covers = ({ path }: GateFinding): boolean =>
      whole || matches(branches ? candidate.branch ?? "" : path);
    return [{ name, reason, owner, until, source: "config", covers }];
  });
}

function bodyWaivers({ rules, pullRequest, commits }: Subject, notices: string[]): Waiver[] {
  const ofBots = new Set(
    commits.filter((commit) =>
      commit.author.endsWith("[bot]") && commit.roles.length === 0 &&
      !agentMark(rules.project.config, commit)
    ).map(({ id }) => id),
  );
  return sectionsOf(pullRequest.body ?? "").flatMap(({ title, text }): Waiver[] => {
    const named = /waiver\s*\(([^()]{1,60})\)/i.exec(title)?.[1];
    if (named === undefined) return [];
    const name = codeOf(named, rules);
    if (isPlaceholder(text)) {
      notices.push(
        `The pull request's waiver of ${checkName(name)} gives no reason, so it does not count`,
      );
      return [];
    }
    if (!BY_AUTHOR.includes(name)) {
      notices.push(
        `A pull request cannot waive ${checkName(name)}: only the config of its base can`,
      );
      return [];
    }
    if (name === "K6") {
      notices.push("A pull request's waiver of protected-paths covers only a bot's commits");
    }
    const covers = ({ commit = "" }: GateFinding): boolean => name !== "K6" || ofBots.has(commit);
    return [{ name, reason: text.replace(/\s+/g, " "), source: "pull-request", covers }];
  });
}

function codeOf(written: string, rules: Subject["rules"]): string {
  const name = written.trim().toLowerCase();
  return Object.hasOwn(OTHER_NAMES, name) ? OTHER_NAMES[name] : codeNamed(name, knownCodes(rules));
}
