// The first step of a review: a result on each model in use.
import { StoneError } from "../../platform/errors.ts";
import { selfCommand } from "../../platform/self.ts";
import { readResults } from "../../results/results.ts";
import { SCRIPTED } from "../../results/row.ts";
import { evalArguments, stoneCommand } from "../../review/commands.ts";
import { hasEval, lacking, scenariosToAdd, type Standing } from "../../review/standing.ts";
import { note, paint } from "../../ui/terminal.ts";
import type { ReviewFlags } from "./flags.ts";

/** The arguments of the eval that would fill the gaps; undefined where there is none to fill. */
export function evalToRun(
  standing: Standing,
  { harness, trials, budget }: ReviewFlags,
): string[] | undefined {
  const { state: { entry, scenarios }, models, scripted } = standing;
  const isChosen = ({ target }: Standing["models"][number]): boolean =>
    !harness || target.harness === harness;
  const open = lacking(standing).filter(isChosen);
  const targets = open.map(({ target }) => target);
  const isCurrent = harness === SCRIPTED
    ? scripted && !scripted.stale
    : models.some(isChosen) && targets.length === 0;
  if (!hasEval(entry) || !scenarios || isCurrent) return undefined;
  return [
    ...evalArguments(entry.id, targets, scenariosToAdd(open)),
    ...harness && targets.length === 0 ? ["--harness", harness] : [],
    ...trials ? ["--trials", String(trials)] : [],
    ...budget ? ["--budget", String(budget)] : [],
  ];
}

/** Runs `stone eval` itself, so that its estimate, progress and Ctrl-C work as they always do. */
export async function runEval(
  root: string,
  argv: readonly string[],
  quiet: boolean,
): Promise<void> {
  note(paint("cyan", `$ ${stoneCommand(...argv)}`));
  const before = readResults(root).length;
  const [program, ...args] = [...selfCommand(), ...argv];
  const stdout = quiet ? "null" : "inherit";
  await new Deno.Command(program, { args, cwd: root, stdin: "inherit", stdout, stderr: "inherit" })
    .spawn().status;
  // Its exit code is 1 for a failed trial too, which is evidence like any other.
  if (readResults(root).length > before) return;
  throw new StoneError("Cannot go on with the review: the eval gave no result", {
    hint: "Fix what it reports above, or review without running it",
  });
}
