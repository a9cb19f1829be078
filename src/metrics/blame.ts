// What a message's prose says about the earlier work that it mends.

export interface Blame {
  /** Commits and items that it names as the cause of a fault. */
  causes: string[];
  /** Those that it only says it follows or corrects, which is rework where it is a fix. */
  follows: string[];
}

const LINK = String.raw`https?://[^/\s]+/[\w./-]+?/(?:pull|merge_requests|commit)/[0-9a-f]+`;
const NAME = String
  .raw`(?:${LINK}|(?:[\w.-]{1,99}/[\w.-]{1,99})?[#!]\d+|[0-9a-f]{7,40}|[a-z][a-z\d]{1,14}-\d+)\b`;
const ONE = String.raw`(?:(?:the )?(?:pr|mr|pull request|commit) ?)?[(\[\x60]?${NAME}[)\]\x60]?`;
const NAMES = `(?<names>${ONE}(?:(?:, | and |/| \\+ )${ONE}){0,5})`;
/** As in "from the new parser (#12)". */
const DESCRIBED = String.raw`(?:(?:[\w./-]{1,40} ){1,5}(?=\())?${NAMES}`;
const FAULT = "(?:regressions?|bugs?|crash|leak|deadlock|race|breakage|typo|failures?|errors?)";
const HAS_FAULT = new RegExp(
  `\\b(?:${FAULT}(?! (?:tests?|handling|messages?|reports?))|failing|broken|accidentally|mistakenly|inadvertently)\\b`,
  "i",
);

const patterns = (...sources: string[]): RegExp[] =>
  sources.map((source) => new RegExp(`(?<![\\w/-])${source}`, "gi"));

const CAUSES = patterns(
  `(?:regression|regressed|broken?|breakage|fallout) (?:from|in|by|since|with|after|of) ${DESCRIBED}`,
  `(?:fix(?:e[sd])?|resolves?):? (?:[\\w-]+ ){0,3}(?:bugs?|typo|errors?|crash) (?:from|in) ${NAMES}`,
  `caused by:? ${DESCRIBED}`,
  `${NAMES},? (?:which |that )?(?:\\w+ly )?(?:broke|regressed|(?:introduced|caused) (?:an? |the |this )?(?:[\\w-]+ ){0,2}${FAULT})\\b`,
  `(?:regression-(?:from|of)|regressed-by|caused-by|broken-by|introduced-(?:in|by)): ${NAMES}`,
);
const INTRODUCED = patterns(`(?:re-?)?introduced (?:in|by|with) ${DESCRIBED}`);
const FOLLOWS = patterns(
  `follow[ -]?ups?(?: fix(?:es)?)?:?(?: (?:to|on|for|of|from|after))?(?: the)? ${NAMES}`,
  `(?:missed|forgotten|overlooked|left over) (?:in|by|from) ${NAMES}`,
  `(?:reverts?|reverting|undo(?:es)?) (?:part of |the changes? (?:from|in|of) )?${NAMES}`,
);
const MAY_BLAME = /[#!]\d|[0-9a-f]{7}|[A-Z]-\d|\/pull\/|\/merge_requests\//;
const DENIED = /(?:\bnot|n['’]t|\bno|\bnever|\bthan|\bstill)(?: [\w-]+){0,3} $/i;
/** Longer ones are logs and tables. */
const MAX_SENTENCE = 600;

/** A link or `owner/repo#12` keeps its repo in the name, since it may be another project's. */
export function readBlame(message: string): Blame {
  const blame: Blame = { causes: [], follows: [] };
  if (!MAY_BLAME.test(message)) return blame;
  for (const paragraph of message.split(/\n\s*(?:\n|[-*] )/)) {
    for (const sentence of paragraph.replace(/\s+/g, " ").split(/(?<=[.;?]) /)) {
      if (sentence.length > MAX_SENTENCE || !MAY_BLAME.test(sentence)) continue;
      const introduced = namesBy(INTRODUCED, sentence);
      blame.causes.push(...namesBy(CAUSES, sentence));
      blame[HAS_FAULT.test(sentence) ? "causes" : "follows"].push(...introduced);
      blame.follows.push(...namesBy(FOLLOWS, sentence));
    }
  }
  return blame;
}

function namesBy(forms: readonly RegExp[], sentence: string): string[] {
  return forms.flatMap((form) => [...sentence.matchAll(form)])
    .filter(({ index }) => !DENIED.test(sentence.slice(0, index)))
    .flatMap(({ groups }) => groups!.names.match(new RegExp(NAME, "gi")) ?? [])
    .map((name) =>
      name.replace(/^http.*\/commit\//, "")
        .replace(/^https?:\/\/[^/]+\/(.*)\/pull\//, "$1#")
        .replace(/^https?:\/\/[^/]+\/(.*?)(?:\/-)?\/merge_requests\//, "$1!")
    );
}
