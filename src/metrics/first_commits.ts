// When the work of a landing began, as far as git still knows.
import { commitsOutside, requestHeads } from "../git/requests.ts";
import { type Landing, takeAncestors } from "./landings.ts";

/** A forge dates a squash at its merge, give or take a moment. */
const SQUASH_MS = 60_000;

/**
 * The author date of each landing's first commit. A squash has none, unless its message lists its
 * commits or its request's head was fetched. `landings` are oldest first, and end at `tip`.
 */
export async function firstCommitTimes(
  root: string,
  landings: readonly Landing[],
  tip: string,
): Promise<Map<Landing, number>> {
  const squashed = await squashedTimes(root, landings, tip);
  return new Map(landings.flatMap((landing) => {
    const times = (squashed.get(landing) ?? ownTimes(landing)).filter((at) => at <= landing.time);
    return times.length > 0 ? [[landing, times.reduce((a, b) => Math.min(a, b))]] : [];
  }));
}

function ownTimes({ style, commits, time }: Landing): number[] {
  const times = commits.filter(({ parents }) => parents.length === 1)
    .flatMap(({ authored, message }) => [authored, ...message.squashedDates]);
  return style === "squash" ? times.filter((authored) => authored < time - SQUASH_MS) : times;
}

async function squashedTimes(
  root: string,
  landings: readonly Landing[],
  tip: string,
): Promise<Map<Landing, number[]>> {
  const heads = requestHeads(root);
  const squashes = landings.flatMap((landing) => {
    const head = landing.style === "squash" && heads.get(landing.head.request ?? "");
    return head ? [{ landing, head }] : [];
  });
  if (squashes.length === 0) return new Map();
  const commits = await commitsOutside(root, squashes.map(({ head }) => head), tip);
  // A request that was stacked on another holds that one's commits too.
  const seen = new Set<string>();
  return new Map(squashes.flatMap(({ landing, head }) => {
    const own = takeAncestors(commits, [head], seen).filter(({ parents }) => parents.length === 1);
    return own.length > 0 ? [[landing, own.map(({ authored }) => authored)]] : [];
  }));
}
