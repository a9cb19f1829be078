// The set-ups that an experiment compares. A design makes arms, and each trial is played in one.
import { StoneError } from "../platform/errors.ts";
import { sortedUnique } from "../platform/text.ts";

/** The team's set-up with some components switched off or reworded. */
export interface Arm {
  name: string;
  /** The ids of the components that it lacks. */
  off: string[];
  /** Id to the text that stands in that component's place. */
  replaced: Record<string, string>;
  /** Path in the workspace to the file on disk that is put there. */
  added?: Record<string, string>;
}

/** The arms of one experiment. */
export interface Design {
  /** The baseline first. */
  arms: Arm[];
  /** The components that are measured. No arm's config or manifest mentions them. */
  varied: string[];
}

export function designOf(arms: Arm[]): Design {
  const varied = sortedUnique(
    arms.flatMap(({ off, replaced }) => [...off, ...Object.keys(replaced)]),
  );
  return { arms, varied };
}

/** One component against its absence. */
export function withAndWithout(id: string): Design {
  return designOf([
    { name: "without", off: [id], replaced: {} },
    { name: "with", off: [], replaced: {} },
  ]);
}

/** Named sets of added files. The first is the baseline. */
export function namedFiles(sets: readonly Pick<Arm, "name" | "added">[]): Design {
  return designOf(sets.map((set) => ({ ...set, off: [], replaced: {} })));
}

/** The refusal of one component that no workspace can switch, which leaves the others free. */
export class NotSwitchable extends StoneError {
  /** `why` is a sentence with no final period that calls the component "it". */
  constructor(readonly id: string, readonly why: string, hint: string) {
    super(`Cannot evaluate ${id}: ${why}`, { hint });
  }
}
