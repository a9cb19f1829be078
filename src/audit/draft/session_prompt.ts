// Makes a stored prompt fit to be shown as a scenario, or says that it cannot be one.
import { redactor, secretsIn } from "../../harness/launch/secrets.ts";
import { escapeRegExp, toLf } from "../../platform/text.ts";
import { wordsOf } from "../../platform/word_runs.ts";

const SIZE = { words: 5, followUpWords: 10, characters: 4000 };
const MARK = "[redacted]";

/** Text that a program put in, or that stands for something which the record lacks. */
const NOT_WHOLE =
  /^\s*(?:[</]|Caveat:|This session is being continued)|\[(?:Image|Pasted)\b|<image\b|\b(?:screenshots?|attached|see (?:the )?image)\b/i;
/** What a trial lacks: other branches, work that is not committed, pull requests, tickets and CI. */
const NOT_IN_TRIAL = [
  /\b(?:pull requests?|rebase|cherry-pick|merge conflicts?|branch off|(?:the|this|our|my|current|parent) branch|(?:un)?staged|uncommitted|(?:these|my|our|local) changes|linear|jira)\b|https?:\/\/\S+\/(?:pull|issues|actions)\//i,
  /\b(?:PRs?|MRs?|CI|(?!UTF|SHA|ISO|RFC|AES)[A-Z]{2,6}-\d+)\b|#\d{2,}\b/,
];
/** A prompt that has more before such a word has said what is wanted by then. */
const OPENING_CHARACTERS = 400;
/** An opening or a phrase that leans on what was said before. */
const LEANS_BACK =
  /^\W*(?:y(?:es|eah|ep)|no(?:pe)?|ok(?:ay)?|sure|thanks?|great|good|nice|perfect|also|and|but|so|then|now|next|actually|wait|stop|hmm+|sorry|continue|resume|proceed|go (?:on|ahead)|try|same|still|it|its|that|this|these|those|they|why|do (?:it|that|so))\b|\b(?:you (?:just|said|did|made|wrote|mentioned|suggested)|we (?:discussed|were|just)|as (?:before|discussed)|(?:last|previous) (?:session|time|conversation)|where we left)\b/i;
/** In a later prompt, these do too. */
const LEANS_BACK_LATER =
  /\b(?:above|again|earlier|previous|instead|too|as well|the same|the (?:plan|rest|other|first|second|last)|your|option \w)\b|^(?:\S+\s+){1,5}(?:it|that|this|these|those|them)\b/i;

/** Secrets that no variable names, by their form or by the word before them. */
const SECRETS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(?:-----END [A-Z ]*-----|$)/g,
  // The path of a stored session, which spells out its owner's folders.
  /~[\\/]\S+\.jsonl\b/g,
  /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(?<=\b(?:Bearer|Basic) )[\w.+/=-]{16,}/g,
  /(?<=(?:key|token|secret|passw(?:or)?d|pwd|credentials?)["']? ?(?:[:=]|is) ?["'`]?)(?=[^\s"'`]*\d)[^\s"'`]{6,}/gi,
  /(?<=(?:KEY|TOKEN|SECRET|PASSWORD|PASS)=["']?)[^\s"']+/g,
  /(?<![\w/])(?=[\w+-]*\d)(?=[\w+-]*[A-Z])(?=[\w+-]*[a-z])[\w+-]{32,}=*/g,
  /\b[\w.+-]+@(?:[a-z\d-]+\.)+[a-z]{2,}\b/gi,
];

/** Whether an agent that is given only this prompt could know what is wanted. */
export function standsAlone(prompt: string, isFirst: boolean): boolean {
  if (prompt.length > SIZE.characters || NOT_WHOLE.test(prompt)) return false;
  if (wordsOf(prompt).length < (isFirst ? SIZE.words : SIZE.followUpWords)) return false;
  if (NOT_IN_TRIAL.some((words) => words.test(prompt.slice(0, OPENING_CHARACTERS)))) return false;
  return !LEANS_BACK.test(prompt) && (isFirst || !LEANS_BACK_LATER.test(prompt));
}

/** With no secret, address or user name that can be recognised. `root` is where the session ran. */
export function shareable(prompt: string, root: string, variables: unknown): string {
  const visible = toLf(prompt).replace(/[^\P{Cc}\n\t]|[\p{Cf}\p{Cs}]/gu, "").trim();
  const relative = root.length > 1
    ? visible.replace(
      new RegExp(`${escapeRegExp(root)}(?:[\\\\/]|(?![\\w-]))`, "g"),
      (found) => found === root ? "." : "",
    )
    : visible;
  const homeless = relative.replace(
    /(?<![\w.])(?:\/home|\/Users|[A-Z]:\\Users)[\\/][^\s\\/]+/g,
    "~",
  );
  return SECRETS.reduce(
    (text, secret) => text.replace(secret, MARK),
    redactor(secretsIn(variables))(homeless),
  );
}
