import { countOf } from "../base/collections.ts";
import { hasLetter, tagKind } from "./token_kinds.ts";
import { PLAIN_STYLE, type TokenStyle } from "./tokenise.ts";

const MARKS = /[^\s\p{L}\p{N}\p{M}_]+/gu;
type Position = "alone" | "leading" | "inner" | "trailing";

/** Reads off tokenised documents how they were tokenised, so that `tokenise` can split raw text in the same way. */
export function inferTokenStyle(documents: readonly { readonly tokens: readonly string[] }[]): TokenStyle {
  const counts = countOf(documents.flatMap(({ tokens }) => tokens).map((token) => token.toLowerCase()));
  const positions = markPositions(counts);
  const marks = (keeps: (seen: Record<Position, number>, mark: string) => boolean): string =>
    [...positions].filter(([mark, seen]) => keeps(seen, mark)).map(([mark]) => mark).sort().join("");

  const apart = countOf(
    documents.flatMap(({ tokens }) =>
      tokens.slice(1, -1).flatMap((token, i) => hasLetter(token) ? [] : (tokens[i] + token).toLowerCase())
    ),
  );
  const isAbbreviation = (token: string, count: number): boolean =>
    /^\p{L}.*[^\p{L}\p{N}\p{M}_]$/u.test(token) && !tagKind(token) && count > 1 &&
    count >= (apart.get(token) ?? 0);
  return {
    leading: marks(({ leading, alone }) => leading > alone + 1),
    // Marks inside words are rare beside the same marks between words, even where no word is ever split at them.
    inner: marks(({ inner, alone }, mark) =>
      inner * 100 >= alone && (inner > Math.min(alone + 1, 9) || PLAIN_STYLE.inner.includes(mark))
    ),
    trailing: marks(({ trailing, alone }) => trailing > alone + 1),
    abbreviations: [...counts].filter(([token, count]) => isAbbreviation(token, count)).map(([token]) =>
      token
    ),
    treebankQuotes: (counts.get("``") ?? 0) + (counts.get("''") ?? 0) > (counts.get('"') ?? 0),
  };
}

/** How often each punctuation mark stands in each position. The separators inside numbers don't count. */
function markPositions(counts: ReadonlyMap<string, number>): Map<string, Record<Position, number>> {
  const none = (): Record<Position, number> => ({ alone: 0, leading: 0, inner: 0, trailing: 0 });
  const positions = new Map(Array.from(PLAIN_STYLE.inner, (mark) => [mark, none()]));
  for (const [written, count] of counts) {
    if (tagKind(written) && !/^#\d/.test(written)) continue;
    const token = written.replaceAll("’", "'").replace(/(?<=\d)[.,:](?=\d)/g, "");
    for (const { 0: run, index } of token.matchAll(MARKS)) {
      const first = index === 0, last = index + run.length === token.length;
      const position = first && last ? "alone" : first ? "leading" : last ? "trailing" : "inner";
      // A few common abbreviations must not make a rule for every word, so edges count distinct tokens.
      const weight = first === last ? count : 1;
      for (const mark of new Set(run)) positions.getOrInsertComputed(mark, none)[position] += weight;
    }
  }
  return positions;
}
