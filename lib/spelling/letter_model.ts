/** The letter model: how much a string is spelt like some words, by the chance of each letter after the two before it. */

/** The tables have 2 to this power slots. */
const BITS = 16;
/** How many occurrences the estimate from a shorter history counts for. */
const SMOOTHING = 3;
/** Before any counts, each letter has one chance in this many. */
const ALPHABET = 40;

const slot = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> 32 - BITS;
const extend = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193) + 1 | 0;

/** For any alphabet, so its counts are kept by hash. It blends the estimates from histories of 0, 1 and 2 letters. */
export class LetterModel {
  /** For each history, and for each history with a letter after it. */
  readonly #histories = new Float32Array(2 ** BITS);
  readonly #continuations = new Float32Array(2 ** BITS);

  constructor(words: Iterable<string>) {
    for (const word of words) this.#walk(word, 1);
  }

  /** The mean logarithm of the chance of each letter, and of the word's end. */
  meanLogChance(word: string): number {
    return this.#walk(word, 0) / (word.length + 1);
  }

  /** Adds `weight` to the word's counts, or scores the word if that is 0. */
  #walk(word: string, weight: number): number {
    let total = 0, last = 0, lastButOne = 0;
    for (let i = 0; i <= word.length; i++) {
      const code = i < word.length ? word.charCodeAt(i) : 0;
      let chance = 1 / ALPHABET, history = 0x811c9dc5 | 0;
      for (let order = 0; order < 3; order++) {
        const before = slot(history), after = slot(extend(history, code));
        const continued = this.#continuations[after]! += weight, seen = this.#histories[before]! += weight;
        chance = (Math.min(continued, seen) + SMOOTHING * chance) / (seen + SMOOTHING);
        history = extend(history, order === 0 ? last : lastButOne);
      }
      if (weight === 0) total += Math.log(chance);
      lastButOne = last;
      last = code;
    }
    return total;
  }
}
