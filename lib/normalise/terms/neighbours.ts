import type { ReadText } from "./occurrences.ts";

/** Only a word up to this long may be short for another. */
export const LONGEST_SHORT_FORM = 7;
/** Two words that share a neighbour which is this common are not alike for that. */
const TELLING_SHARE = 0.01;

/** What stands beside each word of a file. A short form keeps the company that its long form does. */
export class Neighbours {
  /** For each word, how often each other stands before it (`word<`) or after it (`>word`). */
  readonly #beside = new Map<string, Map<string, number>>();
  readonly #counts = new Map<string, number>();
  #total = 0;

  constructor(sample: readonly ReadText[]) {
    for (const { occurrences } of sample) {
      const words = occurrences.map(({ key, reading }) => reading?.isMade ? reading.to : key);
      words.forEach((word, i) => {
        if (!/^\p{L}+$/u.test(word)) return;
        const beside = this.#beside.getOrInsertComputed(word, () => new Map());
        for (const other of [`${words[i - 1] ?? ""}<`, `>${words[i + 1] ?? ""}`]) {
          beside.set(other, (beside.get(other) ?? 0) + 1);
          this.#counts.set(other, (this.#counts.get(other) ?? 0) + 1);
          this.#total++;
        }
      });
    }
  }

  /** From 0 to 1: the share of a word's neighbours that the other word has too. Common neighbours count for less. */
  likeness(word: string, other: string): number {
    const theirs = this.#beside.get(other);
    let shared = 0, all = 1;
    for (const [neighbour, count] of this.#beside.get(word) ?? []) {
      const weight = count * TELLING_SHARE / (TELLING_SHARE + 8 * this.#counts.get(neighbour)! / this.#total);
      all += weight;
      if (theirs?.has(neighbour)) shared += weight;
    }
    return shared / all;
  }
}
