// The second step: the model writes short tasks, until each check has enough of them.
import { type Check, checkId, matchersOf, needsTheEnd } from "../../behaviour/check.ts";
import { assetText } from "../../core/assets.ts";
import { applyChanges } from "../../core/file_change.ts";
import { fillTemplate } from "../../core/template.ts";
import type { Data } from "../../platform/data.ts";
import { brief } from "../../platform/excerpts.ts";
import { sha256 } from "../../platform/hash.ts";
import { withLock } from "../../platform/lock.ts";
import { plural, sortedUnique } from "../../platform/text.ts";
import { appendToPool } from "../pool.ts";
import { fenceFor } from "./ask.ts";
import { coverageOf, type Covered, pooled, WANTED_SCENARIOS } from "./coverage.ts";
import { keepReply } from "./memory.ts";
import { type Probe, vetProbe } from "./probe.ts";
import { readReply } from "./reply.ts";
import { excerptsOf, outlineOf, sampleOf } from "./sketch.ts";
import { ATTEMPTS, type Work } from "./work.ts";

/** What one question holds. It stays within the length of a command line. */
export const QUESTION = { checks: 30, tasks: 10, files: 40, excerpts: 5, titles: 40, faults: 10 };
/** An audit plays no more scenarios than this, and half of them should have a task check. */
export const MOST_PROBES = 100;
/** In one command. It bounds a harness that reports no cost. */
const MOST_QUESTIONS = 30;
/** A check that looks at how a session ends needs the agent to get there. */
const TURNS = { usual: 15, toTheEnd: 30 };

/** Asks until no check is short, or the model has failed each of those that are. Saves each reply. */
export async function draftProbes(work: Work): Promise<void> {
  const { project, harness, tree, asker, tally, progress } = work;
  const misses = new Map<string, number>();
  let faults: string[] = [];
  let reply: string | undefined;
  for (let barren = 0, asks = 0; barren < ATTEMPTS && asks < MOST_QUESTIONS; asks++) {
    const all = coverageOf(project, harness);
    const pool = pooled(project.root);
    const earlier = pool.filter(({ source }) => source === "probe");
    const short = all.filter(({ check, scenarios }) =>
      scenarios < WANTED_SCENARIOS && (misses.get(checkId(check)) ?? 0) < ATTEMPTS
    ).sort((a, b) => a.scenarios - b.scenarios).slice(0, QUESTION.checks);
    if (short.length === 0 || earlier.length >= MOST_PROBES) break;
    const asked = new Map(short.map((one, index) => [`c${index + 1}`, one]));
    const titles = earlier.flatMap(({ title }) => title ?? []);
    const answer = await asker.ask(probeQuestion(work, asked, titles, faults, barren));
    if (!answer) return;
    const { items, fault } = readReply(answer.text, "prompt");
    faults = [answer.fault ?? fault ?? []].flat();
    const probes: Probe[] = [];
    const others = pool.map(({ prompt }) => prompt);
    for (const item of items.slice(0, Math.min(2 * QUESTION.tasks, MOST_PROBES - earlier.length))) {
      const probe = await vetProbe(item, { all, asked, others, tree });
      if (typeof probe === "string") {
        faults.push(probe);
        tally.refused++;
      } else if (probe.covers.some(({ scenarios }) => scenarios < WANTED_SCENARIOS)) {
        probes.push(probe);
        others.push(probe.prompt);
        for (const one of probe.covers) one.scenarios++;
      }
    }
    save(work, probes);
    for (const one of short) {
      const id = checkId(one.check);
      const gained = probes.some(({ covers }) => covers.includes(one));
      misses.set(id, gained ? 0 : (misses.get(id) ?? 0) + 1);
    }
    barren = probes.length > 0 ? 0 : barren + 1;
    reply = faults.length > 0 && answer.text ? keepReply(project.root, answer.text) : undefined;
    progress(
      `Wrote ${plural(probes.length, "probe")}${
        faults.length > 0 ? `. ${brief(faults[0], 200)}` : ""
      }${faults.length > 1 ? ` (and ${faults.length - 1} more)` : ""}`,
    );
  }
  if ([...misses.values()].every((count) => count < ATTEMPTS)) return;
  tally.rejections.push(
    ...faults.slice(0, 3).map((reason) => ({ about: "probes", reason, reply })),
  );
}

/** Only probes' titles are in it: a scenario that came from a session goes to no model here. */
export function probeQuestion(
  { project, tree }: Pick<Work, "project" | "tree">,
  asked: ReadonlyMap<string, Covered>,
  titles: readonly string[],
  faults: readonly string[],
  attempt: number,
): string {
  const seed = `${titles.length} ${attempt}`;
  const checks = [...asked].map(([label, { check, scenarios }]) => ({
    label,
    summary: brief(check.summary, 240),
    needs: WANTED_SCENARIOS - scenarios,
  }));
  const concerned = [...asked.values()].flatMap(({ check }) =>
    sampleOf(filesOf(check, tree.paths), 1, seed)
  );
  const data = {
    checks,
    outline: outlineOf(project, tree),
    files: sortedUnique([...concerned, ...sampleOf(tree.paths, QUESTION.files, seed)]),
    excerpts: excerptsOf(project.root, tree, QUESTION.excerpts, seed),
    titles: titles.slice(-QUESTION.titles).map((title) => brief(title, 70)),
    faults: faults.slice(0, QUESTION.faults),
  };
  const needed = checks.reduce((sum, { needs }) => sum + needs, 0);
  return fillTemplate(assetText("templates/authoring/draft_probes.md")!, {
    ...data,
    count: Math.min(QUESTION.tasks, needed + 1),
    hasTitles: titles.length > 0,
    hasFaults: faults.length > 0,
    fence: fenceFor(data),
  });
}

/** The files in which a check's occasion can come up. */
function filesOf(check: Check, paths: readonly string[]): string[] {
  const patterns = matchersOf(check).flatMap((one) =>
    "path" in one && one.path && (one.type === "added" || check.when.includes(one))
      ? [new RegExp(one.path, "s")]
      : []
  );
  return patterns.length > 0 ? paths.filter((path) => patterns.some((one) => one.test(path))) : [];
}

function save({ project: { root, config }, tree, tally }: Work, probes: readonly Probe[]): void {
  if (probes.length === 0) return;
  const setup = config.commands.install;
  const scenarios = probes.map(({ title, prompt, covers }): Data => ({
    id: `probe-${sha256(prompt).slice(0, 8)}`,
    title,
    draft: true,
    source: "probe",
    repo_commit: tree.commit,
    ...setup && { setup },
    max_turns: covers.some(({ check }) => needsTheEnd(check)) ? TURNS.toTheEnd : TURNS.usual,
    probes: sortedUnique(covers.map(({ check }) => check.component)),
    occasions: covers.map(({ check }) => checkId(check)),
    prompt,
  }));
  withLock(root, () => applyChanges(root, [appendToPool(root, scenarios)]));
  tally.probes += probes.length;
}
