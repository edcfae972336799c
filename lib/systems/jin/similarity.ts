/** Jin's string similarity: the Jaccard index of two words' character bigrams and skip-bigrams. */
import { countOf } from "../../base/collections.ts";

/**
 * A word's bigrams, and its pairs of letters one apart (written `l|v`). The first and last of each kind carry `$`, so
 * `love` has `$lo`, `ov`, `ve$`, `$l|v` and `o|e$`. A single letter is its own feature.
 */
export function similarityFeatures(word: string): Set<string> {
  const letters = [...word.toLowerCase()], features = new Set(letters.length === 1 ? letters : []);
  for (const [gap, mark] of [[1, ""], [2, "|"]] as const) {
    for (let i = 0; i + gap < letters.length; i++) {
      const first = i === 0 ? "$" : "", last = i + gap === letters.length - 1 ? "$" : "";
      features.add(first + letters[i] + mark + letters[i + gap] + last);
    }
  }
  return features;
}

function jaccard(shared: number, a: number, b: number): number {
  return shared === 0 ? 0 : shared / (a + b - shared);
}

/** From 0 for words with no feature in common to 1 for words with the same features. */
export function jaccardSimilarity(a: string, b: string): number {
  const first = similarityFeatures(a), second = similarityFeatures(b);
  return jaccard(first.intersection(second).size, first.size, second.size);
}

/** Finds the most similar of some forms, visiting only those that share a feature with the query. */
export class SimilarityIndex {
  readonly #holders = new Map<string, number[]>();
  readonly #sizes: number[];

  constructor(private readonly forms: readonly string[]) {
    this.#sizes = forms.map((form, id) => {
      const features = similarityFeatures(form);
      for (const feature of features) this.#holders.getOrInsert(feature, []).push(id);
      return features.size;
    });
  }

  /** The most similar form other than the word itself; the earliest in a tie. */
  nearest(word: string): string | undefined {
    const features = similarityFeatures(word);
    let best = -1, top = 0;
    for (
      const [id, shared] of countOf([...features].flatMap((feature) => this.#holders.get(feature) ?? []))
    ) {
      const similarity = this.forms[id] === word ? 0 : jaccard(shared, features.size, this.#sizes[id]!);
      if (similarity > top || similarity === top && id < best) [best, top] = [id, similarity];
    }
    return this.forms[best];
  }
}
