// Takes out of a commit message what points to things that an agent cannot see.

const REFERENCE = String
  .raw`(?:(?:[\w.-]+/[\w.-]+)?#\d+\b|\bgh-\d+\b|\b(?:issue|pr|pull request|ticket|bug):? ?#?\d+\b)`;
const LEAD = String
  .raw`(?:\b(?:(?:fix(?:e[sd]|ing)?|clos(?:es?|ed|ing)|resolve[sd]?|addresses|refs?|see(?: also)?|related to|reported in|part of):? +))`;
const REFERENCES = `${LEAD}?${REFERENCE}(?:(?:,| and|, and)? +${LEAD}?${REFERENCE})*`;
const IN_BRACKETS = new RegExp(` *[(\\[]${REFERENCES}(?:,? by [^)\\]\\n]{1,60})?[)\\]]`, "gi");
const BARE = new RegExp(`(?<![\\w"'\`/&#.])${REFERENCES}[.:,]?`, "gi");
/** A link to a tracker or a forge, or one that is cited. Any other may be an example of input. */
const LINK = new RegExp(
  `(?:${LEAD}|^\\[\\d+\\]:? *|^)<?https?://\\S+|` +
    String.raw`<?https?://\S*/(?:issues?|pulls?|merge_requests|commit|blob|browse|discussions)/\S+`,
  "gim",
);
const TRAILER =
  /^(?:[A-Z][a-z]+(?:-[A-Za-z]+)*-(?:[Bb]y|[Ii]d|[Oo]n|URL|[Tt]o|[Ww]ith)|Cc):.*\n?/gm;
const TICKET = /^\[[A-Z][A-Z\d]+-\d+\]:? *|^[A-Z][A-Z\d]+-\d+: *| *[([][A-Z][A-Z\d]+-\d+[)\]]$/g;

/** The text without trailers, numbers of issues and pull requests, and links to them. */
export function withoutReferences(text: string): string {
  return text.replace(TRAILER, "").replace(/<!--[^]*?-->/g, "").replace(/^-{3,}$/gm, "")
    .replace(/\[([^\]\n]+)\]\(https?:[^)\s]+\)/g, "$1")
    .replace(/ *[:{](?:issue|pr|ghsa)[:}]`[^`]*`/g, "").replace(
      /[:{](?:func|meth|class|attr|exc)[:}](?=`)/g,
      "",
    )
    .replace(LINK, "").replace(IN_BRACKETS, "").replace(BARE, "").replace(TICKET, "")
    .split("\n").map((line) => /^[\s*.,:-]*$/.test(line) ? "" : line.trimEnd()).join("\n")
    .replace(/(?<=\S) {2,}/g, " ").replace(/\n{3,}/g, "\n\n").replace(/^[\s:,-]*\s/, "")
    .trim();
}

/** The text without the sentences, list items and blocks of code for which `isUnwanted` holds. */
export function withoutParts(text: string, isUnwanted: (part: string) => boolean): string {
  const blocks = text.match(/^```[^]*?^```|(?:^(?!```).+\n?)+/gm) ?? [];
  return blocks.map((block) => {
    const isCode = /^(?:```| {4}|\t|diff |@@ )/.test(block);
    const parts = isCode ? [block] : block.split(/(?<=[.!?]\s)(?=\s*[A-Z`])|(?<=\n)(?=\s*[-*+] )/);
    return parts.filter((part) => !isUnwanted(part)).join("").trimEnd();
  }).filter(Boolean).join("\n\n");
}
