// How often past sessions followed each behaviour check.
import type { Check } from "../behaviour/check.ts";
import { groupBy } from "../platform/data.ts";
import type { Age } from "./ages.ts";
import { dayOf, type Share } from "./counts.ts";
import type { CheckName } from "./digest.ts";
import type { PastSession } from "./copies.ts";

export const NOT_AN_EXPERIMENT =
  "This is observation, not an experiment: it does not show what the agent would have done " +
  "without the rule, and the tasks, people and models before and after a change differ too.";

export interface BrokenIn {
  session: string;
  harness: string;
  file: string;
  /** Of the first occasion in it that was not followed, in ISO 8601. */
  at: string | null;
  count: number;
}

export interface Adherence extends Share {
  component: string;
  name: string;
  /** Nobody has accepted the check yet. */
  draft: boolean;
  /** The UTC day on which the component's text last changed; null where that is not known. */
  changed: string | null;
  /** In the sessions that started before that change, and after it. */
  before: Share | null;
  after: Share | null;
  /** Newest first. */
  broken: BrokenIn[];
  /** The sessions that are left out, since their version does not record what the check needs. */
  blind_sessions: number;
}

/** One item for each of `checks`, which the sessions must have been read with. */
export function adherenceOf(
  checks: readonly Check[],
  sessions: readonly PastSession[],
  ages: ReadonlyMap<string, Age | undefined> = new Map(),
): Adherence[] {
  return checks.map(({ component, name, draft = false }) => {
    const isOwn = (one: CheckName): boolean => one.component === component && one.check === name;
    const occasions = sessions.flatMap((session) =>
      session.occasions.filter(isOwn).map((occasion) => ({ ...occasion, session }))
    );
    const changed = ages.get(component)?.changed;
    // A session reads its instructions when it starts.
    const side = (isAfter: boolean): Share | null =>
      changed === undefined ? null : shareOf(
        occasions.filter(({ session: { start } }) =>
          start !== undefined && start >= changed === isAfter
        ),
      );
    const broken = groupBy(
      occasions.filter(({ followed }) => !followed),
      ({ session }) => `${session.harness} ${session.id}`,
    );
    return {
      component,
      name,
      draft,
      ...shareOf(occasions),
      changed: dayOf(changed) || null,
      before: side(false),
      after: side(true),
      broken: [...broken.values()].reverse().map((own) => {
        const [{ session: { id, harness, file }, at }] = own;
        const time = at === undefined ? null : new Date(at).toISOString();
        return { session: id, harness, file, at: time, count: own.length };
      }),
      blind_sessions: sessions.filter(({ blind }) => blind.some(isOwn)).length,
    };
  });
}

function shareOf(occasions: readonly { followed: boolean }[]): Share {
  return {
    occasions: occasions.length,
    followed: occasions.filter(({ followed }) => followed).length,
  };
}
