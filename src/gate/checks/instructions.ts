// K15 and K22: the files that agents read as instructions.
import { basename } from "node:path";
import { hasMatch } from "../../git/objects.ts";
import { unlessRefused } from "../../platform/errors.ts";
import { splitLines } from "../../platform/text.ts";
import { changedTexts } from "../changed_texts.ts";
import { isSpared } from "../authorship.ts";
import type { Outcome, Subject } from "../check.ts";
import { commitFiles } from "../commit_files.ts";
import type { GateFinding } from "../report.ts";
import { instructionFiles, instructionNames } from "./instruction_files.ts";
import { textFaults } from "./instruction_text.ts";

const DEFAULT_MAX_LINES = 300;
/** Each host costs a search of the base. Those beyond count as new. */
const MAX_HOSTS = 50;
/** The one line that `stone task init` writes as a comment of several words. */
const TASKS_MARKER = "<!-- stele:begin - managed block, replaced in place when stele runs -->";

/** K15: the instruction files at the top, and nested ones that changed, against the line limit. */
export function instructionSize(subject: Subject): Outcome {
  const { rules: { project: { config, modelProfiles } }, files, changes } = subject;
  const ofModels = modelProfiles.map(({ defaults }) => defaults.instruction_file_max_lines);
  const limit = config.limits.instruction_file_lines ??
    (ofModels.length > 0 ? Math.min(...ofModels) : DEFAULT_MAX_LINES);
  const names = instructionNames(subject.rules);
  const nested = changes.map(({ path }) => path).filter((path) => names.includes(basename(path)));
  const paths = new Set([...names, ...nested].flatMap((path) => files.locate(path).path ?? []));
  // A person answers for the files that they touch, and not for one that was too long before.
  const isJudged = (path: string): boolean =>
    !isSpared(subject) || changes.some((change) => change.path === path);
  const findings = [...paths].filter(isJudged).flatMap((path): GateFinding[] => {
    const lines = splitLines(files.read(path) ?? "").length;
    if (lines <= limit) return [];
    return [{
      level: "error",
      path,
      line: limit + 1,
      message: `The file has ${lines} lines, over the limit of ${limit}`,
      hint: "Move what few tasks need into a skill or a scoped rule: `stone adopt` shows the costs",
    }];
  });
  return { findings };
}

/** K22: risky or hidden text that a change adds to an instruction file. Shipped text is trusted. */
export async function instructionText(subject: Subject): Promise<Outcome> {
  const { root, rules, files, changes, own, candidate, mergeBase } = subject;
  const { project } = rules;
  const { matches: isInstruction, indirect } = instructionFiles(rules, files);
  const changed = changes.filter(({ path, oldPath }) =>
    isInstruction(path) || isInstruction(oldPath)
  );
  if (changed.length === 0) return {};
  const wasInstruction = mergeBase
    ? instructionFiles(rules, commitFiles(root, mergeBase)).matches
    : () => false;
  const shipped = (unlessRefused(own)?.rendered ?? [])
    .filter(({ definition }) => definition.definedIn === undefined)
    .flatMap(({ artifacts }) => artifacts.filter(({ overridden }) => !overridden))
    .flatMap(({ content }) => content.split("\n"));
  // A line that only moves from one instruction file to another is not new.
  const known = [TASKS_MARKER, ...shipped];
  // All of a file is new to the agent once something imports it.
  const texts = new Map(
    indirect.filter((path) => !wasInstruction(path))
      .map((path) => [path, unlessRefused(() => files.read(path)) ?? ""]),
  );
  for await (const { change, before, after } of changedTexts(root, changed)) {
    if (wasInstruction(change.oldPath)) known.push(before);
    if (change.after && isInstruction(change.path)) texts.set(change.path, after);
  }
  const knownLines = known.flatMap((text) => text.split("\n"));
  const isFamiliar = familiarHosts(subject);
  const findings = [...texts].flatMap(([path, text]) =>
    textFaults(text, knownLines, project.config.instruction_text.hosts)
      .filter(({ host }) => !host || !isFamiliar(host))
      .map(({ line, message, hint, common }): GateFinding => ({
        // On a first push the text is new to the remote, but not to the team.
        level: !candidate.base || (common && isSpared(subject)) ? "warning" : "error",
        path,
        line,
        message,
        hint,
      }))
  );
  return { findings };
}

/** With `gate.judges`, a host that the base links to anywhere needs no entry in the config. */
function familiarHosts({ root, rules, candidate: { base } }: Subject): (host: string) => boolean {
  if (!base || rules.project.config.gate.judges === undefined) return () => false;
  const asked = new Map<string, boolean>();
  return (host) => {
    const link = `://${host.replaceAll(".", "[.]")}[.]?([^a-z0-9.@-]|$)`;
    if (!asked.has(host)) {
      asked.set(host, asked.size < MAX_HOSTS && hasMatch(root, base.commit, link));
    }
    return asked.get(host)!;
  };
}
