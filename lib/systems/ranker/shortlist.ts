/** Most candidates are hopeless, and describing and scoring them would be most of the work. These rules drop them. */
import type { Ngrams } from "../../learn/ngrams.ts";
import { isPlain } from "../../spelling/keys.ts";
import type { Candidate } from "./found.ts";
import type { LabelCounts } from "./memory.ts";
import { BITS } from "./sources.ts";

/** A label that a token has less often than this is too rare to be chosen. */
const LEAST_SHARE = 0.01;
/** How much less plausible than the best change, and than the token itself, a word found by search may be. */
const WORD = { behindBest: 5, behindToken: 5 };
/** The same for a split, whose plausibility is a product of several small chances. */
const SPLIT = { behindBest: 3, behindToken: 9 };

/** A shorter run of letters is not cut into words. */
export const SHORTEST_SPLIT = 4;

/** A word that the corpus has this often is no slip, so nothing is searched for in its place. */
export function isCommon(id: number, corpus: Ngrams): boolean {
  return corpus.count(id) >= Math.max(50, corpus.total / 80_000);
}

const SEARCHES = BITS.edits | BITS.sound | BITS.consonants | BITS.completion;
const SPLITS = BITS.split | BITS.splitCorrected;

/** The candidates worth scoring. The first is the token, which training has `seen` times with these `labels`. */
export function shortlisted(
  candidates: Candidate[],
  labels: LabelCounts | undefined,
  seen: number,
): Candidate[] {
  if (candidates.length === 1) return candidates;
  const token = candidates[0]!, isWord = isPlain(token.text);
  let best = -Infinity;
  for (let i = 1; i < candidates.length; i++) best = Math.max(best, candidates[i]!.plausibility);
  return candidates.filter(({ text, via, routes, plausibility }) => {
    if (routes === BITS.training) return labels!.get(text)! >= LEAST_SHARE * seen;
    if (routes === BITS.rewrite) return seen === 0;
    // A word is much dearer than its abbreviation, and none the less likely for that.
    if (routes & BITS.completion && token.text.length > 2 && via.startsWith(token.text)) return true;
    const limits = !(routes & ~SEARCHES) ? WORD : isWord && !(routes & ~SPLITS) ? SPLIT : undefined;
    return !limits ||
      plausibility >= Math.max(best - limits.behindBest, token.plausibility - limits.behindToken);
  });
}
