import { eastAsianWidth } from "get-east-asian-width";

let graphemes: Intl.Segmenter | undefined;

/** The columns that one line of plain text takes: two for a wide letter or an emoji, none for a mark. */
export function displayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  // Made on first use: it is slow to start, and the hook loads this file.
  graphemes ??= new Intl.Segmenter();
  return [...graphemes.segment(text)].reduce((sum, { segment }) => sum + widthOf(segment), 0);
}

function widthOf(grapheme: string): number {
  if (/^\p{Emoji_Presentation}|^\p{Emoji}\ufe0f/u.test(grapheme)) return 2;
  const base = /[^\p{Mn}\p{Me}\p{Cf}]/u.exec(grapheme)?.[0];
  return base === undefined ? 0 : eastAsianWidth(base.codePointAt(0)!);
}
