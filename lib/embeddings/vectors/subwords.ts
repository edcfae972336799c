/** FastText's pieces of a word. */

export interface Subwords {
  /** The lengths of the n-grams, in characters. */
  shortest: number;
  /** The most characters in a piece. */
  longest: number;
  /** How many vectors all the n-grams share. */
  buckets: number;
}

/**
 * The character n-grams of a word, whose ends are marked with `<` and `>`.
 *
 * ```ts
 * console.log(subwordsOf("belt", { shortest: 3, longest: 3 })); // <be bel elt lt>
 * ```
 */
export function subwordsOf(word: string, { shortest = 3, longest = 6 }: Partial<Subwords> = {}): string[] {
  const characters = [...`<${word}>`], ngrams: string[] = [];
  for (let start = 0; start < characters.length; start++) {
    let ngram = "";
    for (let length = 1; length <= longest && start + length <= characters.length; length++) {
      ngram += characters[start + length - 1];
      if (length >= shortest) ngrams.push(ngram);
    }
  }
  return ngrams;
}

/** The bucket of each of a word's n-grams, by the FNV-1a hash. */
export function bucketsOf(word: string, subwords: Subwords): number[] {
  return subwordsOf(word, subwords).map((ngram) => {
    let hash = 0x811c9dc5;
    for (let i = 0; i < ngram.length; i++) hash = Math.imul(hash ^ ngram.charCodeAt(i), 0x01000193);
    return (hash >>> 0) % subwords.buckets;
  });
}
