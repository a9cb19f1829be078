// Rewrites of a component, played beside it. Their trials say nothing about the text that it has.
import { points } from "./numbers.ts";
import { compare, type Comparison } from "./comparison.ts";
import { compareNames, type Measurement } from "./measurement.ts";
import { UNSETTLED } from "./unsettled.ts";

/** The variant that has the component as it is, and the one that lacks it. */
export const CURRENT = "with";
export const ABSENT = "without";

export interface WordingFindings {
  /** Each wording minus the current text, minus the absence, and minus each that did no better. */
  comparisons: Comparison[];
  /** Of the wordings that are shown to beat the current text, the one that did best. */
  best: string | null;
  notes: string[];
}

export function wordingsIn({ wording_hashes = {} }: Pick<Measurement, "wording_hashes">): string[] {
  return Object.keys(wording_hashes).sort(compareNames);
}

/** A measurement without the trials of its wordings. Only this is evidence on the component. */
export function currentText(measurement: Measurement): Measurement {
  const names = wordingsIn(measurement);
  if (names.length === 0) return measurement;
  const isCurrent = ({ variant }: { variant: string }): boolean => !names.includes(variant);
  return {
    ...measurement,
    wording_hashes: undefined,
    cells: measurement.cells.filter(isCurrent),
    trials: measurement.trials?.filter(isCurrent),
  };
}

/** Each wording is compared with the current text, with the absence, and with each other. */
function testsAmong({ length }: readonly string[]): number {
  return 2 * length + length * (length - 1) / 2;
}

/** Each wording minus the current text, the best first. */
export function againstCurrent(
  measurement: Pick<Measurement, "cells" | "wording_hashes">,
  minGain: number,
): Comparison[] {
  const names = wordingsIn(measurement);
  return names.map((name) => compare(measurement.cells, name, CURRENT, minGain, testsAmong(names)))
    .sort((a, b) => (b.effect ?? -2) - (a.effect ?? -2));
}

/** The intervals hold for all the comparisons together. Undefined if no wording was played. */
export function compareWordings(
  measurement: Measurement,
  minGain: number,
): WordingFindings | undefined {
  const names = wordingsIn(measurement);
  if (names.length === 0) return undefined;
  const tests = testsAmong(names);
  const against = (name: string, other: string): Comparison =>
    compare(measurement.cells, name, other, minGain, tests);
  const toCurrent = againstCurrent(measurement, minGain);
  const ranked = toCurrent.map(({ variant }) => variant);
  const comparisons = [
    ...toCurrent,
    ...ranked.map((name) => against(name, ABSENT)),
    ...ranked.flatMap((name, at) => ranked.slice(at + 1).map((other) => against(name, other))),
  ];
  const settled = toCurrent.filter(({ unsettled }) => !unsettled);
  const best = settled.find(({ verdict }) => verdict === "helps")?.variant ?? null;
  const asGood = settled.filter(({ interval }) => interval[0] > -minGain);
  const reasons = new Set(toCurrent.flatMap(({ unsettled }) => unsettled ?? []));
  const use = (name: string): string =>
    `\`stone eval wording ${measurement.component} ${name} --use\` puts it in place.`;
  const notes = [
    best
      ? `The wording ${best} beats the current text. ${use(best)}`
      : "No wording is shown to beat the current text.",
    ...(best ? [] : asGood).map(({ variant }) =>
      `The wording ${variant} is not worse than it by ${points(minGain).slice(1)} points, ` +
      `so it will do if it is shorter. ${use(variant)}`
    ),
    ...[...reasons].map((reason) => {
      const own = toCurrent.filter(({ unsettled }) => unsettled === reason);
      const { cause, remedy } = UNSETTLED[reason];
      return `This settles nothing about ${own.map(({ variant }) => variant).join(" and ")}: ` +
        `${cause}. To go on, ${remedy}.`;
    }),
    `The intervals are widened to hold for the ${tests} comparisons together. ` +
    "A wording's trials never count as evidence on the component.",
  ];
  return { comparisons, best, notes };
}
