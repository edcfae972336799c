import { mix32 } from "../base/random.ts";

/**
 * Each word's place in a fixed list, found by a hash of 64 bits, which no two words share in practice. A look-up reads
 * memory in one place, where a large Map reads it in three, and waiting for memory is most of the cost.
 */
export class WordIds {
  /** For each slot: the two halves of a hash, and one more than the word's id, or 0 if the slot is free. */
  readonly #slots: Int32Array;
  readonly #mask: number;
  readonly #longest: number;

  constructor(words: readonly string[]) {
    this.#mask = 2 ** Math.ceil(Math.log2(1.5 * words.length + 1)) - 1;
    this.#slots = new Int32Array(3 * (this.#mask + 1));
    this.#longest = words.reduce((most, word) => Math.max(most, word.length), 0);
    words.forEach((word, id) => this.#find(word, id));
  }

  /** -1 for a word that the list lacks. */
  idOf(word: string): number {
    return word.length > this.#longest ? -1 : this.#find(word, -1);
  }

  /** The word's id. If it has none it gets `newId`, unless that is -1. */
  #find(word: string, newId: number): number {
    const slots = this.#slots;
    let low = 0x811c9dc5 | 0, high = word.length;
    for (let i = 0; i < word.length; i++) {
      const code = word.charCodeAt(i);
      low = Math.imul(low ^ code, 0x01000193);
      high = Math.imul(high ^ high >>> 15 ^ code, 0x9e3779b1);
    }
    for (let slot = mix32(low) & this.#mask;; slot = slot + 1 & this.#mask) {
      const at = 3 * slot, id = slots[at + 2]! - 1;
      if (id >= 0) {
        if (slots[at] === low && slots[at + 1] === high) return id;
        continue;
      }
      if (newId >= 0) slots[at] = low, slots[at + 1] = high, slots[at + 2] = newId + 1;
      return newId;
    }
  }
}
