// Since when each component has been in the repo, and since when it has had today's text.
import { join } from "node:path";
import { blobSizes, readBlobs } from "../git/objects.ts";
import { commitOf } from "../git/refs.ts";
import { type FileVersion, fileVersions } from "../git/versions.ts";
import { locateIn } from "../manifest/adopted.ts";
import type { Loadable } from "../manifest/loading.ts";
import { SKILL_FILE } from "../manifest/skill_files.ts";
import { findBlock, markersFor } from "../markdown/blocks.ts";
import { groupBy } from "../platform/data.ts";
import { decodeText } from "../platform/encoding.ts";
import { unlessRefused } from "../platform/errors.ts";
import { readText, statOf } from "../platform/files.ts";
import { sha256 } from "../platform/hash.ts";
import { realPath, relativeInside } from "../platform/paths.ts";
import { toLf } from "../platform/text.ts";
import { Cache } from "./cache.ts";

/** In milliseconds. For text that is not committed, when its file was last written. */
export interface Age {
  added: number;
  changed: number;
}

/** One of a component's files, with the component's text in it as it is today. */
interface Place {
  component: Loadable;
  path: string;
  text: string;
}

/** The same as far as commits go: absent where the last commit does not have it so. */
type Committed = Partial<Age>;

/** A file's older versions are not read, which can only make a component look younger. */
const MOST_VERSIONS = 200;

/**
 * By id. A component whose text is in none of its files has none. With a `horizon`, a time that is
 * earlier only says that it was before then, which spares reading the older versions.
 */
export async function agesOf(
  root: string,
  components: readonly Loadable[],
  horizon: number = 0,
): Promise<Map<string, Age>> {
  const places = components.flatMap((component) => placesOf(root, component));
  const cache = new Cache<Committed[]>(root, "ages", commitOf(root, "HEAD"));
  const stamp = sha256(JSON.stringify(places.map(({ component: { id, locator }, ...place }) => [
    id,
    locator,
    place,
  ])));
  const key = horizon === 0 ? "all" : `since ${horizon}`;
  let committed = cache.get(key, stamp);
  if (!committed) {
    committed = await committedAges(root, places, horizon);
    cache.set(key, stamp, committed);
    cache.store();
  }
  const ages = new Map<string, Age>();
  for (const [index, { component: { id }, path }] of places.entries()) {
    const written = statOf(join(root, path))?.mtime?.getTime() ?? Date.now();
    const { added = written, changed = written } = committed[index];
    const other = ages.get(id) ?? { added, changed };
    ages.set(id, {
      added: Math.min(added, other.added),
      changed: Math.max(changed, other.changed),
    });
  }
  return ages;
}

function placesOf(root: string, component: Loadable): Place[] {
  const mains = component.files.filter((path) => path.endsWith(SKILL_FILE));
  return (mains.length > 0 ? mains : component.files).flatMap((name) => {
    const path = relativeInside(realPath(root), realPath(join(root, name)));
    const file = path && unlessRefused(() => readText(join(root, path), path));
    const text = path && file ? textIn(file, path, component) : undefined;
    return path && text !== undefined ? [{ component, path, text }] : [];
  });
}

/** The component's own part of a file; undefined if it is not there. */
function textIn(file: string, path: string, { id, locator, parts }: Loadable): string | undefined {
  return unlessRefused(() => {
    if (locator) return locateIn(file, path, locator)?.content;
    if (!parts?.some((part) => part.startsWith("block "))) return file;
    const block = findBlock(file, markersFor(path, id), path);
    return block && file.slice(block.start, block.end);
  });
}

async function committedAges(
  root: string,
  places: readonly Place[],
  horizon: number,
): Promise<Committed[]> {
  const byPath = groupBy(places, ({ path }) => path);
  const histories = groupBy(fileVersions(root, [...byPath.keys()]), ({ path }) => path);
  const recent = (path: string): FileVersion[] => {
    const versions = histories.get(path)?.slice(0, MOST_VERSIONS) ?? [];
    const last = versions.findIndex(({ time }) => time < horizon);
    return last < 0 ? versions : versions.slice(0, last + 1);
  };
  const ids = new Set([...byPath.keys()].flatMap(recent).flatMap(({ blob }) => blob ?? []));
  const blobs = ids.size > 0 ? await readBlobs(root, await blobSizes(root, [...ids])) : undefined;
  const ages = new Map(places.map((place): [Place, Committed] => [place, {}]));
  for (const [path, own] of byPath) {
    let present = own;
    const edited = new Set<Place>();
    for (const { blob, time } of recent(path)) {
      const bytes = blob ? blobs?.get(blob) : undefined;
      const file = bytes && unlessRefused(() => toLf(decodeText(bytes, path).text));
      present = present.filter((place) => {
        const text = file === undefined ? undefined : textIn(file, path, place.component);
        if (text === undefined) return false;
        if (text !== place.text) edited.add(place);
        const age = ages.get(place)!;
        age.added = time;
        if (!edited.has(place)) age.changed = time;
        return true;
      });
      if (present.length === 0) break;
    }
  }
  return [...ages.values()];
}
