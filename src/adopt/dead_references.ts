// Paths and commands that an instruction names and the repo does not have. A wrong report costs
// more trust than a missed one, so anything that might be an example is passed over.
import { posix } from "node:path";
import type { RepoFiles } from "../core/layout.ts";
import type { MarkdownLine } from "../markdown/lines.ts";
import { isRecord, valueAt } from "../platform/data.ts";
import { StoneError } from "../platform/errors.ts";
import { parseJson } from "../platform/json_edit.ts";
import { escapeRegExp } from "../platform/text.ts";

export interface Reference {
  line: number;
  type: "path" | "command";
  text: string;
  /** For a command: the file that should define it. */
  missingFrom?: string;
}

interface Runner {
  call: RegExp;
  /** The names that the file which defines its tasks can have. */
  files: string[];
  defines(text: string, task: string): boolean;
}

const jsonTasks = (key: string) => (text: string, task: string): boolean => {
  try {
    const tasks = valueAt(parseJson(text, "").data, [key]);
    return isRecord(tasks) && task in tasks;
  } catch (error) {
    if (error instanceof StoneError) return true;
    throw error;
  }
};

const hasTarget = (text: string, task: string): boolean =>
  /^(?:-?include|import|mod) |^\S*%\S*:/m.test(text) ||
  new RegExp(`^@?(?:[^\\s:#][^:\\n]* )?${escapeRegExp(task)}(?: [^:\\n]*)?:`, "m").test(text);

const RUNNERS: Runner[] = [
  {
    call: /\b(?:npm|pnpm|yarn|bun) run ([a-z][\w:-]*)(?![\w:./*<{-])/g,
    files: ["package.json"],
    defines: jsonTasks("scripts"),
  },
  {
    call: /\bdeno task ([a-z][\w:-]*)(?![\w:./*<{-])/g,
    files: ["deno.json", "deno.jsonc"],
    defines: jsonTasks("tasks"),
  },
  {
    call: /(?:^|&& |\$ )make ([a-z][\w-]*)\s*(?:$|#|&&|[A-Z_]+=)/g,
    files: ["Makefile", "makefile", "GNUmakefile"],
    defines: hasTarget,
  },
  {
    call: /(?:^|&& |\$ )just ([a-z][\w-]*)\s*(?:$|#|&&)/g,
    files: ["justfile", "Justfile", ".justfile"],
    defines: hasTarget,
  },
];

const EXAMPLE = /\be\.g\.|\b(?:for example|such as|for instance)\b/i;
const PLACEHOLDER = /(?:^|[/_.-])(?:path|foo|bar|baz|my|your|example|name|x{3,}|YYYY)(?:[/_.-]|$)/i;

export class DeadReferences {
  readonly #files: RepoFiles;
  readonly #paths: readonly string[];
  /** Every path and folder, and every tail of one, since docs often leave out the first folders. */
  readonly #known = new Set<string>();

  constructor(files: RepoFiles, paths: readonly string[]) {
    this.#files = files;
    this.#paths = paths;
    for (const path of paths) {
      const steps = path.split("/");
      for (let start = 0; start < steps.length; start++) {
        for (let end = steps.length; end > start; end--) {
          const part = steps.slice(start, end).join("/");
          if (start === 0 && this.#known.has(`/${part}`)) break;
          this.#known.add(start === 0 ? `/${part}` : part);
        }
      }
    }
  }

  /** The dead references on one line of the file at `path`. */
  inLine(path: string, { text, number, fenced }: MarkdownLine): Reference[] {
    if (EXAMPLE.test(text)) return [];
    const code = fenced ? [text.trim()] : [...text.matchAll(/`([^`]+)`/g)].map((match) => match[1]);
    const links = fenced ? [] : [
      ...text.replace(/`[^`]*`/g, "").matchAll(/\]\(([\w./-]+)(?:#[^)]*)?\)|^@([\w./-]+\.\w+)$/g),
    ].map((match) => match[1] ?? match[2]);
    const named = code.flatMap((span) => {
      const script =
        /^(?:\$ )?(?:(?:ba)?sh |python3? |node |uv run )?(\.\/[\w./-]+|(?:scripts|bin|tools)\/[\w./-]+)(?: |$)/
          .exec(span)?.[1];
      return script ??
        (!fenced && /^[\w.@-]+\/(?:[\w.@/-]*(?:\/|\.[a-z]\w{0,4}))?$/.test(span) ? span : []);
    });
    return [
      ...[...new Set([...links, ...named])].filter((target) => this.#isDead(path, target))
        .map((target): Reference => ({ line: number, type: "path", text: target })),
      ...code.flatMap((span) => this.deadCommands(span)).map((dead) => ({ ...dead, line: number })),
    ];
  }

  /** The scripts that a hook's command names inside the repo and that are not there. */
  inHookCommand(path: string, command: string): string[] {
    const words = command.replace(/"?\$\{?\w*PROJECT_DIR\}?"?\//g, "./").replace(/["']/g, "").split(
      /\s+/,
    );
    return words.filter((word) =>
      /^[\w.-]+\/[\w./-]+\.\w+$/.test(word) && this.#isDead(path, word)
    );
  }

  deadCommands(span: string): Omit<Reference, "line">[] {
    return RUNNERS.flatMap(({ call, files, defines }) =>
      [...span.matchAll(call)].flatMap(([whole, task]) => {
        const homes = this.#paths.filter((path) =>
          files.includes(path.slice(path.lastIndexOf("/") + 1))
        );
        if (homes.some((home) => defines(this.#files.read(home) ?? "", task))) return [];
        const text = whole.replace(/^(?:&&|\$) /, "").split(task)[0] + task;
        return [{ type: "command" as const, text, missingFrom: files[0] }];
      })
    );
  }

  #isDead(from: string, target: string): boolean {
    if (/^\/|^@|^[\w-]+\.[a-z]{2,}\//.test(target) || PLACEHOLDER.test(target)) return false;
    const plain = target.replace(/^\.\//, "").replace(/\/$/, "");
    const beside = posix.join(posix.dirname(from), plain);
    if (beside.startsWith("..") || beside === ".") return false;
    return ![`/${beside}`, `/${plain}`, plain].some((form) => this.#known.has(form));
  }
}
