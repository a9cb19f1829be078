// What a commit's message says about the item that it belongs to.
import { toLf } from "../platform/text.ts";
import { type Blame, readBlame } from "./blame.ts";

export interface Message extends Blame {
  /** For a merge, the title of the pull request where the message has it. */
  title: string;
  /** Of a `Ticket:` line. */
  ticket?: string;
  /** Ticket keys such as SHOP-12, from the branch's name and the title. */
  keys: string[];
  /** `#12`, or `!12` for a merge request. */
  request?: string;
  branch?: string;
  squashed: boolean;
  /** The author dates of the commits that git listed in the message of a squash. */
  squashedDates: number[];
  /** The requests in a list of squashed titles, as a release has. */
  listed: string[];
  /** It copies another project's release notes, whose numbers mean nothing here. */
  quotes: boolean;
  /** The title or the branch calls it a fix or a revert. */
  isFix: boolean;
  /** What it reverts, or names in a `Fixes:` line: commits and items. */
  repairs: string[];
  /** What it calls fixed in other words, which may as well be its own ticket. */
  mentions: string[];
  /** What it closes or resolves. */
  closes: string[];
  profile?: string;
  mode?: string;
  /** Each `Role:` with its `Actor:`. A squash may hold several. */
  actors: { role?: string; actor?: string }[];
}

const KEY = /(?<![A-Za-z\d])[A-Z][A-Z\d]{1,14}-\d+(?![A-Za-z\d]|\.\d)/g;
const NOT_A_KEY = /^(?:UTF|UCS|SHA|ISO|CVE|CWE|GHSA|RFC|AES|RSA|PEP|HTTP|TLS|GPT|BSD|GPL|X86|UTC)-/;
const FIELD = /^[ \t]*(ticket|profile|mode|role|actor)[ \t]*:[ \t]*(\S+)[ \t]*$/gim;
const FIX_TITLE = /^(?:\W{0,2}[A-Z][A-Z\d]*-\d+\W+)?(?:(?:hot|bug)?fix(?:e[sd])?|revert)\b/i;
const FIX_BRANCH = /^(?:(?:hot|bug)?fix|revert)[/-]/i;
const MERGES = [
  /^Merge pull request (?<request>#\d+) from [^/\s]+\/(?<branch>\S+)/,
  /^Merge pull request '(?<title>.*)' \((?<request>#\d+)\) from (?<branch>\S+)/,
  /^Merge (?:remote-tracking )?branch '(?<branch>[^']+)'/,
  /^Merged in (?<branch>\S+) \(pull request (?<request>#\d+)\)/,
  /^Merged PR (?<request>\d+): (?<title>.*)/,
];

/** `note` is the commit's note, which holds the trailers in some repos. */
export function readMessage(text: string, note: string = ""): Message {
  const message = toLf(text).trim();
  const subject = message.split("\n", 1)[0];
  const body = message.slice(subject.length).trimStart();
  const merge = subject.startsWith("Merge")
    ? MERGES.map((form) => form.exec(subject)?.groups).find(Boolean)
    : undefined;
  const described = merge && !/^(?:[\w-]+: \S+$|#|\* |See merge request)/.test(body.split("\n")[0]);
  const title = (merge?.title ?? (described && body.split("\n")[0] || subject))
    .replace(/\p{Cc}/gu, " ").trim();
  const own = title.replace(/ \(#\d+\)$/, "");
  const isFix = FIX_TITLE.test(title) || FIX_BRANCH.test(merge?.branch ?? "");
  const { fields, actors } = readFields(body);
  const squashed = message.includes("Squashed commit of the following:");
  const { causes, follows } = readBlame(merge ? body : `${own}\n\n${body}`);
  return {
    title,
    ticket: fields.ticket?.replace(/^(?=\d+$)/, "#").replace(/^(?:none|n\/a|-)$/i, "") || undefined,
    keys: [...ticketKeys(merge?.branch ?? ""), ...ticketKeys(own)],
    request: merge?.request?.replace(/^#?/, "#") ?? /\((#\d+)\)$/.exec(subject)?.[1] ??
      /^See merge request \S*(!\d+)/m.exec(body)?.[1],
    branch: merge?.branch,
    squashed,
    squashedDates: [...squashed ? body.matchAll(/^Date: +(.+)$/gm) : []]
      .map(([, date]) => Date.parse(date)).filter((time) => !Number.isNaN(time)),
    listed: [...body.matchAll(/^\* .*\((#\d+)\)$/gm)].map(([, request]) => request),
    quotes: /redirect\.github\.com|&#8203;/.test(body),
    isFix,
    repairs: [
      ...namesAfter(/This reverts commit (\w+)/g, body),
      ...namesAfter(/^[ \t]*(?:fixes[ \t]*:|reverts[ \t]*:?)(.*)/gim, body),
      ...namesAfter(/^Revert "(.*)"/g, title),
    ],
    mentions: [
      ...namesAfter(/^[ \t]*fix(?:es|ed)?:? (\S+)/gim, body),
      ...(FIX_TITLE.test(title) ? namesIn(own) : []),
    ],
    closes: namesAfter(/^[ \t]*(?:close|resolve)[sd]?:? (\S+)/gim, body),
    // By the Linux kernel's convention, `Fixes:` with a commit names the one at fault.
    causes: [...causes, ...namesAfter(/^[ \t]*fixes[ \t]*: *([0-9a-f]{7,64})\b/gim, body)],
    follows,
    profile: fields.profile?.toLowerCase(),
    mode: fields.mode?.toLowerCase(),
    actors: actors.length > 0 || note === "" ? actors : readFields(toLf(note)).actors,
  };
}

/** The keys such as `SHOP-12` in a text, without the names that only look like one. */
export function ticketKeys(text: string): string[] {
  return text.match(KEY)?.filter((key) => !NOT_A_KEY.test(key)) ?? [];
}

function readFields(body: string): { fields: Record<string, string>; actors: Message["actors"] } {
  const fields: Record<string, string> = {};
  const actors: Message["actors"] = [];
  for (const [, name, value] of body.matchAll(FIELD)) {
    const key = name.toLowerCase();
    if (key !== "role" && key !== "actor") fields[key] = value.replace(/[`*\p{Cc}]/gu, "");
    else if (actors.length > 0 && !actors.at(-1)![key]) actors.at(-1)![key] = value.toLowerCase();
    else actors.push({ [key]: value.toLowerCase() });
  }
  return { fields, actors };
}

function namesAfter(pattern: RegExp, text: string): string[] {
  return [...text.matchAll(pattern)].flatMap(([, rest]) => namesIn(rest));
}

/** Commits, requests and ticket keys, but no other repo's, and none in a commit's quoted subject. */
function namesIn(text: string): string[] {
  const plain = text.replace(/\(".*/, "");
  return [
    ...plain.match(/(?<!\/[\w.-]{1,99})[#!]\d+\b|\b[0-9a-f]{7,64}\b/g) ?? [],
    ...ticketKeys(plain),
  ];
}
