import { mix32 } from "../base/random.ts";

const BITS = 22;

/** Continues the hash of some letters with more. */
export function extendHash(letters: string, hash = 0x811c9dc5 | 0): number {
  for (let i = 0; i < letters.length; i++) hash = Math.imul(hash ^ letters.charCodeAt(i), 0x01000193);
  return hash;
}

/**
 * Says whether neighbouring tokens may spell a known word, without joining them: nearly all don't. It is a Bloom
 * filter with one hash, so it never misses a word, and now and then lets another string through.
 */
export class MergeFilter {
  readonly #bits = new Int32Array(2 ** BITS / 32);

  constructor(words: Iterable<string>) {
    for (const word of words) {
      const bit = mix32(extendHash(word)) >>> 32 - BITS;
      this.#bits[bit >> 5]! |= 1 << bit;
    }
  }

  mayHave(hash: number): boolean {
    const bit = mix32(hash) >>> 32 - BITS;
    return (this.#bits[bit >> 5]! & 1 << bit) !== 0;
  }
}
