/** An estimate, since tokenizers differ: one token for 4 ASCII characters or for 1 other. */
export function estimateTokens(text: string): number {
  const wide = text.match(/\P{ASCII}/gu)?.length ?? 0;
  return Math.ceil((text.length - wide) / 4) + wide;
}
