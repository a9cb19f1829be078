// Release 2.0.0 also adopted headings inside comments, list items and other tools' blocks.
import { parseMarkdown } from "./document.ts";
import { markdownLines } from "./lines.ts";
import { markedLines } from "./markers.ts";
import { type Section, splitSections } from "./sections.ts";

export interface BuriedSection {
  section: Section;
  /** The offset at which release 2.0.0 began it. */
  from: number;
  /** The offsets at which release 2.0.0 may have ended it, since it read on past the end mark. */
  ends: number[];
}

/** How many lines past its end mark a section is followed. */
const REACH = 100;

/**
 * The runs of text below lines that would be headings with this title if they stood alone, and that
 * start no section. Each stops at the next such line, or before the end mark of what holds it.
 */
export function buriedSections(text: string, title: string, depth: number): BuriedSection[] {
  if (!text.includes(title)) return [];
  const { comments, codeBlocks, frontMatter } = parseMarkdown(text);
  const lines = markdownLines(text);
  const starts = new Set(splitSections(text, depth).map(({ line }) => line));
  const titles = lines.map((line) => {
    const [heading] = line.text.includes("#") ? parseMarkdown(line.text).headings : [];
    return heading && !heading.nested && heading.level <= depth ? heading.title : undefined;
  });
  const markers = new Set(markedLines(lines).flatMap(({ first, last }) => [first, last]));
  if (title === "") {
    // The text above the first heading, in a block that opens at the top of the file.
    const top = lines.slice(0, Math.max(titles.findIndex((one) => one !== undefined), 0));
    const first = lines[top.findLastIndex((_, at) => markers.has(at)) + 1];
    const end = lines[top.length]?.offset;
    if (top.length === 0 || first.offset === end) return [];
    const ranges: Section["ranges"] = [[first.offset, end]];
    const section = { title, nth: 1, under: "", line: first.number, ranges };
    return [{ section, from: frontMatter?.end ?? 0, ends: [end] }];
  }
  return lines.flatMap((line, index): BuriedSection[] => {
    if (titles[index] !== title || starts.has(line.number)) return [];
    const holds = ({ start, end }: { start: number; end: number }): boolean =>
      start <= line.offset && line.offset < end;
    // A fence is an example, unless it opens on the line of a list mark, which 2.0.0 did not see.
    const fence = codeBlocks.find(holds);
    if (fence?.closed && /^\s*[`~]/.test(lines[fence.line - 1].text)) return [];
    const limit = (fence ?? comments.find(holds))?.end ?? Infinity;
    const next = lines.find(({ number, offset, text }, at) =>
      at > index &&
      (titles[at] !== undefined || starts.has(number) || markers.has(at) ||
        offset + text.length + 2 >= limit)
    );
    const ranges: Section["ranges"] = [[line.offset, next?.offset ?? text.length]];
    const below = next ? lines.slice(next.number - 1, next.number + REACH) : [];
    const ends = [...below.map(({ offset }) => offset), text.length];
    return [{
      section: { title, nth: 1, under: "", line: line.number, ranges },
      from: line.offset,
      ends,
    }];
  });
}
