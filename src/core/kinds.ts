// The one table of component kinds. Other files read a column here, and never test for a kind.

/**
 * What an adopted component is in the user's files. That decides how it is found again, and what
 * goes when it is switched off for a trial or removed by a review.
 */
export type AdoptedAs =
  /** A section of a Markdown file, where the entry has a locator, or else the whole file. */
  | "section-or-file"
  | "file"
  /** A main file and what belongs to it in its folder. */
  | "folder"
  /** A nameless item of a list in a JSON settings file. */
  | "list-item"
  /** A named entry of a map in a JSON or TOML settings file. */
  | "map-entry";

/** What `render` writes for a generated component, which the config switches off and on. */
export type RenderedAs =
  | "instructions"
  | "skill-folder"
  | "agent-file"
  | "event-handler"
  /** Nothing is written: the gate reads it from the config. */
  | "gate-step"
  | "target-file";

/** A trace that a component can leave in a stored session. */
export type SignType = "instructions" | "skill" | "command" | "agent" | "server" | "hook";

export interface KindRow {
  /** The name of one such component in a sentence. */
  noun: string;
  /** Absent where `stone adopt` finds no such thing. */
  adoptedAs?: AdoptedAs;
  /** Absent where no definition can generate one. */
  renderedAs?: RenderedAs;
  /**
   * What a model is given on every run: the whole text (unless it is scoped), or a listing of its
   * name and description, with the rest on use. Absent where its files cost no context.
   */
  context?: "whole" | "listing";
  /** The traces that show a use of it, its own first. A harness may call a skill as a command. */
  seenAs?: readonly SignType[];
  /** It acts without a model, so that a scripted agent can measure it. */
  mechanical?: true;
  /** Its owner has to say why a check cannot do its job. */
  couldBeCheck?: true;
  /** Why it needs no eval. */
  noEval?: "own-test" | "never-loaded";
  /** Equal copies that are kept for several harnesses are one component. */
  mergesCopies?: true;
  /** A scenario can name it as the agent that plays. */
  isAgent?: true;
  /** It runs on the host, so a repo with `delivery: local` does without it. */
  needsHost?: true;
  /** Its template describes the repo's stages, roles and checks. */
  describesWorkflow?: true;
  /** Only the Python Cornerstone wrote such entries, and they list no file. */
  fileless?: true;
}

const TABLE = {
  rule: {
    noun: "rule",
    adoptedAs: "section-or-file",
    renderedAs: "instructions",
    context: "whole",
    seenAs: ["instructions"],
    couldBeCheck: true,
  },
  skill: {
    noun: "skill",
    adoptedAs: "folder",
    renderedAs: "skill-folder",
    context: "listing",
    seenAs: ["skill", "command"],
    couldBeCheck: true,
    mergesCopies: true,
  },
  role: {
    noun: "role",
    adoptedAs: "file",
    renderedAs: "agent-file",
    context: "listing",
    seenAs: ["agent"],
    isAgent: true,
  },
  command: {
    noun: "slash command",
    adoptedAs: "file",
    context: "listing",
    seenAs: ["command", "skill"],
  },
  mcp: { noun: "MCP server", adoptedAs: "map-entry", seenAs: ["server"], mergesCopies: true },
  hook: {
    noun: "hook",
    adoptedAs: "list-item",
    renderedAs: "event-handler",
    seenAs: ["hook"],
    mechanical: true,
    mergesCopies: true,
  },
  "ci-job": { noun: "CI job", renderedAs: "target-file", mechanical: true, needsHost: true },
  doc: {
    noun: "document",
    renderedAs: "target-file",
    noEval: "never-loaded",
    describesWorkflow: true,
  },
  check: { noun: "check", renderedAs: "gate-step", mechanical: true, noEval: "own-test" },
  specialist: { noun: "specialist", noEval: "never-loaded", fileless: true },
  config: { noun: "settings file", mechanical: true },
} as const satisfies Record<string, KindRow>;

export type Kind = keyof typeof TABLE;

export const KINDS: Readonly<Record<Kind, KindRow>> = TABLE;

/** Every kind, in the order in which lists show them. */
export const KIND_NAMES = Object.keys(TABLE) as Kind[];

/** The row of a kind that is known only as text. An unknown kind has no trait. */
export function kindRow(kind: string): KindRow {
  return Object.hasOwn(KINDS, kind) ? KINDS[kind as Kind] : { noun: kind };
}
