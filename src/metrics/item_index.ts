import type { Landing } from "./landings.ts";
import type { MergedItem } from "./merged_item.ts";
import { itemKey } from "./records.ts";

const SHORT_ID = 7;

/** Finds an item by its ticket, pull request, branch, any of its commits, or an issue it closed. */
export class ItemIndex {
  readonly tickets = new Map<string, MergedItem>();
  readonly #names = new Map<string, MergedItem[]>();
  readonly #issues = new Map<string, MergedItem>();
  readonly #commits = new Map<string, [id: string, item: MergedItem][]>();

  /** `isHome` says whether `owner/repo` is this repo. */
  constructor(private readonly isHome: (repo: string) => boolean) {}

  addNames(item: MergedItem, names: readonly (string | undefined)[]): void {
    for (const name of new Set(names)) if (name) append(this.#names, itemKey(name), item);
  }

  addIssues(item: MergedItem, names: readonly string[]): void {
    for (const name of names) this.#issues.set(itemKey(name), item);
  }

  addCommits(item: MergedItem, { commits }: Landing): void {
    for (const { id } of commits) append(this.#commits, id.slice(0, SHORT_ID), [id, item]);
  }

  /** A branch's name may be used again: the first item that was merged after `time` counts. */
  find(name: string, time: number = Infinity): MergedItem | undefined {
    return this.#itself(name, time) ?? this.#issues.get(itemKey(name));
  }

  findAll(names: readonly string[]): MergedItem[] {
    return names.flatMap((name) => this.find(name) ?? []);
  }

  /** Leaves out the items that only closed an issue of that name. */
  findItself(names: readonly string[]): MergedItem[] {
    return names.flatMap((name) => {
      const [, repo, request] = /^(.+\/.+)([#!]\d+)$/.exec(name) ?? [];
      return this.#itself(repo && this.isHome(repo) ? request : name, Infinity) ?? [];
    });
  }

  #itself(name: string, time: number): MergedItem | undefined {
    const named = this.#names.get(itemKey(name));
    return this.tickets.get(itemKey(name)) ??
      named?.find(({ landings }) => landings.at(-1)!.time >= time) ?? named?.at(-1) ??
      this.#commits.get(name.slice(0, SHORT_ID))?.find(([id]) => id.startsWith(name))?.[1];
  }
}

function append<T>(map: Map<string, T[]>, key: string, value: T): void {
  if (!map.get(key)?.push(value)) map.set(key, [value]);
}
