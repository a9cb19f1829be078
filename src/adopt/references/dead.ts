// Which of the paths and commands that a file names are dead. A wrong report costs more trust than
// a missed one, so absence is not enough: something must show that the text means this repo.
import type { RepoFiles } from "../../core/layout.ts";
import { deletedFiles } from "../../git/deletions.ts";
import { filesContaining, ignoredAmong } from "../../git/files.ts";
import type { Mention } from "./mentions.ts";
import { PathIndex } from "./path_index.ts";
import { type MissingPath, type Past, RepoPaths } from "./paths.ts";
import { RepoTasks } from "./tasks.ts";

/** A file, or a part of one, with what it names. */
export interface Naming {
  path: string;
  mentions: readonly Mention[];
  /** A skill, an agent or a command, which is often written for any repo. */
  portable: boolean;
}

export interface DeadReference {
  check: "dead-path" | "dead-command";
  message: string;
  hint?: string;
}

/** What is mostly made on each machine: a tool's whole dot folder, and local settings. */
const PERSONAL = /^\.\w+\/$|\.local\b|(?:^|\/)\.env\b/;
/** Documents that tell of the past, in which only a link has to work. */
const RECORD = /(?:^|\/)(?:adrs?\/|decisions\/|(?:changelog|history)\.md$)/i;
const DATA_FILE = /\/.*\.(?:jsonl?|log|csv|db|sqlite|lock|txt)$/;
const PROSE_FILE = /\.(?:md[cx]?|rst|txt)$/i;
const HISTORY_COMMITS = 5000;
/** A file shows that it is about this repo by naming this many things that are there, and this share. */
const OWN_FILE = { alive: 3, share: 2 / 3 };

/**
 * The mentions that are dead. `paths` are all the files of the repo, and deleted ones are looked
 * for in so many `commits`.
 */
export async function deadReferences(
  { root, files }: { root: string; files: RepoFiles },
  paths: readonly string[],
  namings: readonly Naming[],
  commits: number = HISTORY_COMMITS,
): Promise<Map<Mention, DeadReference>> {
  const tree = new RepoPaths(paths);
  const tasks = new RepoTasks(files, paths);
  const dead = new Map<Mention, DeadReference>();
  const places = new Map<Mention, string[]>();
  let past: Past | undefined;
  for (const { path, mentions, portable } of namings) {
    const alive = new Map(mentions.map((mention) => [
      mention,
      mention.form === "command"
        ? tasks.callIn(mention.text)?.defined
        : tree.has(path, mention.text, mention.form),
    ]));
    const meansThisRepo = !portable || isAboutRepo(alive);
    for (const mention of mentions) {
      const { form, text, stance } = mention;
      if (alive.get(mention) !== false || stance === "none") continue;
      if (form !== "link" && RECORD.test(path)) continue;
      if (form === "command") {
        if (!meansThisRepo || stance === "example") continue;
        const call = tasks.callIn(text)!;
        dead.set(mention, {
          check: "dead-command",
          message: `"${call.text}" is in no ${call.file} of the repo`,
          hint: call.perhaps && `Did you mean "${call.perhaps}"?`,
        });
        continue;
      }
      past ??= await pastOf(root, commits);
      const missing = tree.missing(path, text, form, past);
      if (!missing || !isShownDead(mention, missing, meansThisRepo)) continue;
      const { deletedIn, deletedAs, perhaps } = missing;
      if (!deletedIn && isProgramData(root, mention, path)) continue;
      const hints = [
        deletedIn &&
        `Commit ${deletedIn.slice(0, 8)} deleted or moved ${deletedAs ? `"${deletedAs}"` : "it"}`,
        perhaps && `Did you mean "${perhaps}"?`,
      ];
      places.set(mention, missing.places.flatMap((place) => [place, `${place}/`]));
      dead.set(mention, {
        check: "dead-path",
        message: `"${text}" is not in the repo`,
        hint: hints.filter(Boolean).join(". ") || undefined,
      });
    }
  }
  // What git ignores is build output or a person's own, and may be named before it exists.
  const asked = [...new Set([...places.values()].flat())];
  const ignored = new Set(await ignoredAmong(root, asked, { evenTracked: true }));
  for (const [mention, forms] of places) {
    if (forms.some((place) => ignored.has(place))) dead.delete(mention);
  }
  return dead;
}

function isShownDead(
  { form, text, stance }: Mention,
  { deletedIn, looksOwn }: MissingPath,
  meansThisRepo: boolean,
): boolean {
  if (form === "link") return deletedIn !== undefined || (looksOwn && stance !== "example");
  if (stance === "made" || PERSONAL.test(text)) return false;
  if (!deletedIn) return looksOwn && stance === "plain" && meansThisRepo;
  // A short path that is invented, or meant for another repo, may have been here by chance.
  const steps = text.replace(/^\.\/|\/$/g, "").split("/").length;
  return steps >= (stance === "example" ? 3 : meansThisRepo && form !== "word" ? 1 : 2);
}

/** A data file that was never committed, and that the repo's code names, is one that the code writes. */
function isProgramData(root: string, { form, text }: Mention, namedIn: string): boolean {
  return form === "code" && DATA_FILE.test(text) &&
    filesContaining(root, text).some((path) => path !== namedIn && !PROSE_FILE.test(path));
}

function isAboutRepo(alive: ReadonlyMap<Mention, boolean | undefined>): boolean {
  const telling = [...alive].filter(([{ form, text }]) =>
    form === "command" || (form !== "word" && /\w\/./.test(text))
  );
  const count = (state: boolean): number =>
    new Set(telling.filter(([, is]) => is === state).map(([{ text }]) => text)).size;
  const there = count(true);
  return there >= OWN_FILE.alive && there / (there + count(false)) >= OWN_FILE.share;
}

async function pastOf(root: string, count: number): Promise<Past> {
  const commits = await deletedFiles(root, count);
  return { commits, index: new PathIndex(commits.keys()) };
}
