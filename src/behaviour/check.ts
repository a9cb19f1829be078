// A behaviour check as plain JSON, which the hook can store and run with no schema or glob library.

/** A command as a check names it, or as an agent ran it. */
export interface CommandWords {
  program: string;
  operands: string[];
  flags: string[];
}

/** One kind of event. A `path` is the source of a regular expression. */
export type Matcher =
  | { type: "run"; command: CommandWords }
  | { type: "edit" | "read"; path: string }
  | { type: "added"; pattern: string; path?: string }
  | { type: "commit" | "say"; pattern: string }
  | { type: "skill" | "agent" | "tool"; name: string };

/** The forms that judge each match of `when`. */
export const OCCASION_FORMS = ["must", "must_not", "preceded_by", "followed_by"] as const;
/** The forms for which the session is the one occasion. */
export const SESSION_FORMS = ["always", "never"] as const;

export type Form = typeof OCCASION_FORMS[number] | typeof SESSION_FORMS[number];

/** Each list of matchers means any of them. */
export interface Check {
  component: string;
  name: string;
  form: Form;
  /** Empty for `always` and `never`. */
  when: Matcher[];
  /** What stands under the form's key. */
  test: Matcher[];
  since: Matcher[];
  /** The check in a sentence, with no final period. It holds the user's text. */
  summary: string;
  /** The file that holds it, from the repo root. */
  path: string;
  /** Nobody has accepted it. It may be shown, and must decide nothing. */
  draft?: boolean;
}

/** Unique among a repo's checks. */
export function checkId({ component, name }: Pick<Check, "component" | "name">): string {
  return `${component}/${name}`;
}

/** Every matcher of a check. */
export function matchersOf({ when, test, since }: Check): Matcher[] {
  return [...when, ...test, ...since];
}

/** True if only a session that ran to its end can show that the check was broken. */
export function needsTheEnd(check: Check): boolean {
  return check.form === "always" || check.form === "followed_by" ||
    matchersOf(check).some(({ type }) => type === "say");
}
