import { KIND_NAMES } from "../core/kinds.ts";
import { MANIFEST_PATH, type RepoFiles, workTreeFiles } from "../core/layout.ts";
import { addMonths, parseDate } from "../platform/clock.ts";
import type { Data } from "../platform/data.ts";
import { StoneError } from "../platform/errors.ts";
import { listOf, relativePath, text } from "../platform/fields.ts";
import { parseWith } from "../platform/schema.ts";
import * as v from "../platform/valibot.ts";
import { compareVersions, VERSION } from "../platform/version.ts";
import { parseYaml, type Source } from "../platform/yaml.ts";
import { baselineSchema } from "./baseline.ts";
import { completeLocators } from "./old_locators.ts";
import { retiredSchema, reviewSchema } from "./reviews.ts";

const optionalText = v.optional(v.string());

const locatorSchema = v.looseObject({
  /** A section's title, and the heading level down to which its file is split. */
  section: optionalText,
  depth: v.optional(v.number()),
  /** A fingerprint of its text, which finds it after the title is changed. */
  body: optionalText,
  /** Set where another section had the same text, so that the text alone does not tell. */
  copied: v.optional(v.boolean()),
  /** The title of the heading above it, and a sample of its words, which find it after an edit. */
  under: optionalText,
  words: optionalText,
  /** The JSON pointer of a list of hook entries, and what the entry runs. */
  list: optionalText,
  runs: v.optional(v.array(v.string())),
  /** What the other entries ran, or the fingerprints of a section's namesakes: it is none of them. */
  others: v.optional(v.array(v.string())),
  /** The name of an entry in a settings file, and the JSON pointers of the maps that hold it. */
  key: optionalText,
  maps: v.optional(v.array(v.string())),
  /** Which one, from 1, where several fit. */
  nth: v.optional(v.number()),
});

/** Lenient on purpose: `stone check` reports what an entry lacks, so such an entry must load. */
const entrySchema = v.looseObject({
  id: text,
  kind: v.picklist(KIND_NAMES),
  purpose: optionalText,
  principle: v.optional(listOf(v.string())),
  source: v.optional(v.picklist(["framework", "repo"]), "framework"),
  owner: optionalText,
  eval: optionalText,
  models_tested: v.optional(listOf(v.string()), []),
  added: optionalText,
  review_by: optionalText,
  why_not_a_check: optionalText,
  files: v.optional(listOf(relativePath), []),
  hash: optionalText,
  /** The file in `.cornerstone/components/` that defines or overrides it. */
  defined_in: optionalText,
  /** What `render` wrote, one line a piece: `<type> <fingerprint> <place> <path>`. */
  parts: v.optional(v.array(v.string())),
  /** Where an adopted component is in its file. Absent: it is all of its `files`. */
  locator: v.optional(locatorSchema),
  /** `on-use` for an adopted rule that is scoped to some files or to a folder. */
  loaded: optionalText,
  reviews: v.optional(v.array(reviewSchema)),
});

/** What must be undone in a shared file to give its bytes back when the last piece goes. */
const sharedFileSchema = v.looseObject({
  /** The file was not there. */
  created: v.optional(v.boolean()),
  /** The file had no final line end. */
  unterminated: v.optional(v.boolean()),
  /** JSON pointers of the maps and lists that stone made. */
  containers: v.optional(v.array(v.string())),
  /** JSON pointer of a container that was empty, to the white space that it held. */
  blanks: v.optional(v.record(v.string(), v.string())),
});

const manifestSchema = v.looseObject({
  framework_version: v.optional(v.string(), "0.0.0"),
  components: v.optional(v.array(entrySchema), []),
  review_baseline: v.optional(baselineSchema),
  retired: v.optional(v.array(retiredSchema)),
  shared_files: v.optional(v.record(relativePath, sharedFileSchema)),
});

export type Entry = v.InferOutput<typeof entrySchema>;
export type Locator = v.InferOutput<typeof locatorSchema>;
export type SharedFile = v.InferOutput<typeof sharedFileSchema>;
export type Manifest = v.InferOutput<typeof manifestSchema> & Data;

export interface LoadedManifest {
  manifest: Manifest;
  /** Undefined, as `source` is, where the repo has no manifest yet. */
  text: string | undefined;
  source: Source | undefined;
}

/** The repo's manifest; an empty one if there is none yet. */
export function readManifest(root: string): Manifest {
  return loadManifest(workTreeFiles(root)).manifest;
}

export function loadManifest(files: RepoFiles): LoadedManifest {
  const text = files.read(MANIFEST_PATH);
  if (text === undefined) {
    return { manifest: { framework_version: VERSION, components: [] }, text, source: undefined };
  }
  const source = parseYaml(text, MANIFEST_PATH);
  refuseNewer(source.spellingOf(["framework_version"]) ?? "0");
  const manifest = parseWith(manifestSchema, source);
  completeLocators(manifest.components);
  return { manifest, text, source };
}

/** True for the repo's own text that stone tracks and never writes. */
export function isAdopted(entry: Entry): boolean {
  return entry.source === "repo" && entry.defined_in === undefined;
}

/** Six months after `date`, or after `fallback` if `date` cannot be read. */
export function reviewDate(date: string, fallback: string = date): string {
  return addMonths(parseDate(date) ?? fallback, 6);
}

function refuseNewer(version: string): void {
  if (compareVersions(version, VERSION) <= 0) return;
  throw new StoneError(
    `Cannot use this repo: stone ${version} rendered it, and this is stone ${VERSION}`,
    {
      hint: `Run \`stone upgrade --to ${version}\`, or install that version`,
    },
  );
}
