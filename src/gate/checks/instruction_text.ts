import { markdownLines } from "../../markdown/lines.ts";
import { gateData } from "../check.ts";

interface TextFault {
  line: number;
  message: string;
  hint: string;
  /** The host that the fault is about. */
  host?: string;
  /** True for what honest instructions often hold too: a link, or a package to install. */
  common?: boolean;
}

const REMOVE =
  'Remove it, or give the reason under a heading "Waiver (instruction-text)" in the pull request';
/** Patterns see a long line in overlapping pieces, which bounds the time that they take. */
const PIECE = 1000;
const CODE_SPAN = /`[^`]{1,1000}`/g;
const HOST = /\b(?:https?|ftp|wss?):\/\/(?:[^\s/@]{1,200}@)?([\p{L}\p{N}][\p{L}\p{N}.-]*)/giu;
// Joiners are left alone beside other scripts and emoji, which need them.
const INVISIBLE =
  /[\u200b\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]|(?<=^|\p{ASCII})[\u200c\u200d](?=$|\p{ASCII})/u;
const FLAG_EMOJI = /\u{1f3f4}[\u{e0061}-\u{e007a}]{4,6}\u{e007f}/gu;
/** A comment of up to this many words is a tool's marker, not a message. */
const MARKER_WORDS = 2;

/** What K22 finds in those lines of `text` that are not among the `known` ones. */
export function textFaults(
  text: string,
  known: readonly string[],
  hosts: readonly string[],
): TextFault[] {
  const data = gateData().instruction_text;
  const patterns = Object.entries(data.faults)
    .map(([fault, sources]) => ({ fault, pattern: new RegExp(sources.join("|"), "i") }));
  const allowed = [...data.hosts, ...hosts].map((host) => host.toLowerCase().replace(/^\*\./, ""));
  const old = new Set(known.map((line) => line.trim()));
  const commands = new Set(
    known.flatMap((line) => line.match(CODE_SPAN) ?? [])
      .filter((span) => patterns.some(({ pattern }) => pattern.test(span))),
  );
  const hidden = commentedLines(text);
  return text.split("\n").flatMap((content, index) => {
    if (old.has(content.trim())) return [];
    // Rewording the sentence around a command does not make the command new.
    const fresh = content.replace(CODE_SPAN, (span) => commands.has(span) ? "``" : span);
    const pieces = piecesOf(fresh);
    const faults: Omit<TextFault, "line">[] = patterns.filter(({ pattern }) =>
      pieces.some((piece) => pattern.test(piece))
    )
      .map(({ fault }) => ({
        message: `The line ${fault}`,
        hint: REMOVE,
        common: data.common.includes(fault),
      }));
    for (const host of hostsOf(fresh)) {
      if (allowed.some((name) => host === name || host.endsWith(`.${name}`))) continue;
      faults.push({
        message: `The line names the host "${host}", which the config does not list`,
        hint: `${REMOVE}, or add the host to instruction_text.hosts on the base branch`,
        host,
        common: true,
      });
    }
    const invisible = INVISIBLE.exec(content.replace(FLAG_EMOJI, ""))?.[0];
    if (invisible) {
      const code = invisible.codePointAt(0)!.toString(16).toUpperCase();
      faults.push({
        message: `The line holds hidden text: the invisible character U+${code}`,
        hint: REMOVE,
      });
    }
    if (hidden.has(index + 1)) {
      faults.push({
        message: "The line holds hidden text: a comment that a rendered page omits",
        hint: REMOVE,
      });
    }
    return faults.map((fault) => ({ line: index + 1, ...fault }));
  });
}

function piecesOf(line: string): string[] {
  const step = PIECE / 2;
  const length = Math.ceil(line.length / step);
  return Array.from({ length }, (_, index) => line.slice(index * step, index * step + PIECE));
}

function hostsOf(line: string): Set<string> {
  return new Set([...line.matchAll(HOST)].map(([, host]) => host.toLowerCase().replace(/\.$/, "")));
}

/** The numbers of the lines that have words inside an HTML comment. */
function commentedLines(text: string): Set<number> {
  const found = new Set<number>();
  let open: { lines: number[]; words: number } | undefined;
  const close = (): void => {
    if (open && open.words > MARKER_WORDS) open.lines.forEach((line) => found.add(line));
    open = undefined;
  };
  for (const { text: content, number, fenced } of markdownLines(text)) {
    if (fenced && !open) continue;
    const visible = open ? content : content.replace(/`[^`]*`/g, "");
    for (const part of visible.split(/(<!--|-->)/)) {
      if (part === "<!--") open ??= { lines: [], words: 0 };
      else if (part === "-->") close();
      else if (open && part.trim()) {
        open.lines.push(number);
        open.words += part.trim().split(/\s+/).length;
      }
    }
  }
  close();
  return found;
}
